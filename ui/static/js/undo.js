// Offers to take back a change. The server knows the way back; this tab keeps the keys
// to it, from page to page. The newest is on offer, and after it the one before.

import { call, Refusal } from "./api.js";
import { one, targetOf } from "./dom.js";
import { refresh } from "./live.js";
import { say } from "./say.js";
import { carryToast, complain, toast } from "./toast.js";

/**
 * @typedef {object} Offer
 * @property {string} key
 * @property {string} message what was done
 * @property {string} page where that was
 * @property {boolean} left whether the page went with it
 */

const offerMilliseconds = 30_000;
const template = one("#undo-offer", HTMLTemplateElement);
const bar = document.importNode(one(".offer", HTMLElement, template.content), true);
let timer = 0;

/** Returns a key for a request's parameter "undo". */
export function newUndoKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @param {string} key */
export function takeBack(key) {
  return call("POST", `/api/undo/${key}`);
}

/**
 * Reports whether an undo failed since the server no longer has its key.
 * @param {unknown} error
 */
export function isForgotten(error) {
  return error instanceof Refusal && error.status === 404;
}

/** @returns {{offers: Offer[], until: number}} */
function load() {
  return JSON.parse(sessionStorage.getItem("undo") ?? '{"offers": [], "until": 0}');
}

/** @param {Offer[]} offers */
function keep(offers) {
  sessionStorage.setItem("undo", JSON.stringify({ offers, until: Date.now() + offerMilliseconds }));
  show();
}

function show() {
  const { offers, until } = load();
  const newest = offers.at(-1);
  clearTimeout(timer);
  if (!newest) return bar.remove();
  if (until <= Date.now()) return keep(bar.matches(":hover, :focus-within") ? offers : []);
  one("p", HTMLElement, bar).textContent = newest.message;
  if (!bar.isConnected) one("#toast", HTMLElement).append(bar);
  timer = setTimeout(show, until - Date.now());
}

/**
 * @param {string} key
 * @param {string} message
 * @param {boolean} left
 */
export function offerUndo(key, message, left) {
  keep([...load().offers, { key, message, page: location.pathname + location.search, left }]);
}

async function undo() {
  const offer = load().offers.at(-1);
  if (!offer || bar.ariaBusy === "true") return;
  bar.ariaBusy = "true";
  keep(load().offers); // so that a failure leaves time to try again
  const withdraw = () => keep(load().offers.filter(({ key }) => key !== offer.key));
  try {
    await takeBack(offer.key);
    withdraw();
    await showRestored(offer);
  } catch (error) {
    complain(error);
    if (isForgotten(error)) withdraw();
  }
  bar.ariaBusy = null;
}

/** @param {Offer} offer */
async function showRestored({ page, left }) {
  const message = say("undone");
  if (left) {
    carryToast(message);
    return location.assign(page);
  }
  await refresh();
  document.dispatchEvent(new Event("saved"));
  toast(message);
}

export function enableUndo() {
  one(".undo", HTMLElement, bar).addEventListener("click", undo);
  one(".dismiss", HTMLElement, bar).addEventListener("click", () => keep([]));
  // On the window, so that a page with an undo of its own has the key first.
  addEventListener("keydown", (event) => {
    const wanted = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.repeat && !event.defaultPrevented;
    if (wanted && !targetOf(event, "input:not([type=range]), textarea, dialog")) void undo();
  });
  addEventListener("pageshow", show);
  show();
}
