// Keeps a page current without templates of its own: it fetches the page again,
// and swaps in those elements marked data-live that have changed.

import { reach } from "./api.js";
import { all, one, sleep } from "./dom.js";
import { followStored } from "./fields.js";
import { complain } from "./toast.js";

const focusable = "a[href], button";
/** A watched page leaves the server idle for this many times as long as its last look took. */
const restraint = 4;
const patienceMilliseconds = 15_000;
let asked = 0;
let shown = 0;

// A click is lost if its button is replaced between press and release.
let pressing = false;
addEventListener("pointerdown", () => (pressing = true));
for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => (pressing = false));

/** @type {(() => Record<string, string>)[]} */
const trials = [];

/**
 * Has every fetch of this page show something that is being tried, and is not saved yet.
 * @param {() => Record<string, string>} parameters
 */
export function whileTrying(parameters) {
  trials.push(parameters);
}

/** @param {Record<string, string>} parameters */
async function load(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of [...trials.map((trial) => trial()), parameters].flatMap(Object.entries)) url.searchParams.set(name, value);
  // While a page loads after Back, Chromium would answer from its cache without asking.
  const response = await reach(url, { cache: "no-cache" }).catch((error) => {
    doubt();
    throw error;
  });
  if (response.status >= 500) doubt();
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** Without an answer there is no telling whether anything still runs. The next answer puts the pills back. */
function doubt() {
  const { content } = one("#unanswered", HTMLTemplateElement);
  for (const pill of all("[data-live] .pill.running", Element)) pill.replaceWith(content.cloneNode(true));
}

/**
 * Fetches this page, with some parameters of its URL changed.
 * @param {Record<string, string>} [parameters]
 */
export async function fetchPage(parameters = {}) {
  const { response, page } = await load(parameters);
  if (!response.ok) throw new Error(page.querySelector(".empty p")?.textContent ?? response.statusText);
  return page;
}

/**
 * @param {Record<string, string>} [parameters] as for fetchPage
 * @param {{unasked?: boolean}} [options] an unasked refresh leaves alone what the user is pointing at
 */
export async function refresh(parameters = {}, { unasked = false } = {}) {
  const turn = ++asked;
  const page = await fetchPage(parameters);
  // As when the last hit has left a search.
  if (all("[data-live=essential]", Element).some(({ id }) => !page.getElementById(id))) return location.reload();
  show(page, turn, unasked);
}

/**
 * Refreshes the page for as long as it is open.
 * @param {() => number} pause in milliseconds
 */
export async function watch(pause) {
  for (let took = 0; ; ) {
    await sleep(Math.max(pause(), restraint * took));
    const began = performance.now();
    const stalled = setTimeout(doubt, patienceMilliseconds);
    if (!document.hidden) await refresh({}, { unasked: true }).catch(complain);
    clearTimeout(stalled);
    took = Math.min(performance.now() - began, patienceMilliseconds);
  }
}

/**
 * Is refresh for a page that may have changed in any way, or be gone.
 * @param {(page: Document, ok: boolean) => boolean} needsReload
 */
export async function catchUp(needsReload) {
  const turn = ++asked;
  const { response, page } = await load({});
  if (needsReload(page, response.ok)) location.reload();
  else show(page, turn, false);
}

/**
 * @param {Document} page
 * @param {number} turn
 * @param {boolean} unasked
 */
function show(page, turn, unasked) {
  if (turn < shown || (unasked && pressing)) return;
  shown = turn;
  followStored(page);
  for (const region of all("[data-live]", Element)) {
    const fresh = page.getElementById(region.id);
    const held = unasked && region.matches('[data-live="steady"]:is(:hover, :focus-within)');
    if (fresh && !held && !fresh.isEqualNode(region)) swap(region, document.adoptNode(fresh));
  }
}

/**
 * @param {Element} region
 * @param {Element} fresh
 */
function swap(region, fresh) {
  const focus = all(focusable, HTMLElement, region).findIndex((control) => control === document.activeElement);
  const scrolled = region.querySelector(".scrolls")?.scrollTop ?? 0;
  keepLoadedPictures(region, fresh);
  region.replaceWith(fresh);
  fresh.querySelector(".scrolls")?.scrollTo(0, scrolled);
  if (focus >= 0) {
    const controls = all(focusable, HTMLElement, fresh);
    (controls[focus] ?? controls.at(-1))?.focus({ preventScroll: true });
  }
}

/**
 * New elements for the same pictures would flicker.
 * @param {Element} region
 * @param {Element} fresh
 */
function keepLoadedPictures(region, fresh) {
  const loaded = all("img", HTMLImageElement, region);
  for (const picture of all("img", HTMLImageElement, fresh)) {
    const same = loaded.findIndex((old) => old.isEqualNode(picture));
    if (same >= 0) picture.replaceWith(...loaded.splice(same, 1));
  }
}
