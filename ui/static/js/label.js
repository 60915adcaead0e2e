// The labelling page: its commands, and the keys and clicks that give them.

import { isDoubled } from "./clicks.js";
import { all, one, targetOf } from "./dom.js";
import { isShortcut, neighbour } from "./keys.js";
import { Ledger } from "./ledger.js";
import { fetchPage } from "./live.js";
import { say } from "./say.js";
import { Sheet } from "./sheet.js";
import { followModel, isLearning } from "./standing.js";
import { complain, toast } from "./toast.js";
import { isForgotten, takeBack } from "./undo.js";

const page = one("#labelling", HTMLElement);
const zoom = one("#zoom", HTMLDialogElement);
const ledger = new Ledger(page.dataset.labels ?? "");
let sheet = new Sheet(one("#sheet", HTMLElement), new URL(location.href).searchParams.get("skipped")?.match(/\d+/g) ?? []);

/** @type {{key: string, url: string}[]} the steps from before this page was loaded, and where they were made */
const earlier = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");
const mostEarlier = 20;
/** @type {{sheet: Sheet, entry: import("./ledger.js").Entry, undone: boolean}[]} */
const steps = [];
/** The page that is being fetched, unless an undo has called that off. */
let turning = /** @type {symbol | null} */ (null);
/** @type {(() => unknown)[]} what was asked for meanwhile, and is meant for that page */
const typedAhead = [];

/**
 * @param {HTMLElement[]} chosen
 * @param {string} value "yes", "no", or "" for none
 */
function label(chosen, value) {
  const items = chosen.filter((item) => item.dataset.label !== value);
  if (items.length > 0) {
    const step = { sheet, entry: ledger.write(items, value), undone: false };
    steps.push(step);
    offerUndo();
    void step.entry.saved.then((saved) => {
      if (!saved) steps.splice(steps.indexOf(step), 1);
      offerUndo();
    });
    void followModel(ledger);
    if (!sheet.reviews && sheet.unlabelled.length === 0) void turnPage(step.entry.saved);
  }
  if (value) sheet.advance();
  if (zoom.open) enlarge();
}

function canUndo() {
  return earlier.length > 0 || steps.some((step) => !step.undone);
}

function offerUndo() {
  for (const button of all("[data-command=undo]", HTMLButtonElement)) button.disabled = !canUndo();
  const own = steps.filter(({ undone }) => !undone).map((step) => ({ key: step.entry.key, url: step.sheet.url }));
  sessionStorage.setItem(location.pathname, JSON.stringify([...earlier, ...own].slice(-mostEarlier)));
}

async function undoEarlier() {
  const step = earlier.at(-1);
  if (!step) return;
  await ledger.saved;
  try {
    await takeBack(step.key);
    location.replace(step.url);
  } catch (error) {
    complain(error);
    if (!isForgotten(error)) return;
  }
  if (earlier.at(-1) === step) earlier.pop();
  offerUndo();
}

function undo() {
  const step = steps.filter(({ undone }) => !undone).at(-1);
  if (!step) return void undoEarlier();
  step.undone = true;
  offerUndo();
  show(step.sheet);
  void ledger.undo(step.entry).then((undone) => {
    step.undone = undone; // one that failed can be tried again
    offerUndo();
  });
  const { items } = step.entry;
  sheet.anchor = items[0];
  sheet.select(items, items[0]);
  if (zoom.open) enlarge();
  void followModel(ledger);
}

/** @param {Promise<boolean>} [wanted] false calls the turn off */
async function turnPage(wanted = Promise.resolve(true)) {
  const turn = (turning = Symbol());
  sheet.element.ariaBusy = "true";
  let next = sheet;
  try {
    await ledger.saved;
    if (await wanted) next = await fetchSheet(sheet.onward);
  } catch (error) {
    complain(error);
  }
  if (turning !== turn) return;
  const waiting = typedAhead.splice(0);
  const turned = next !== sheet;
  show(next);
  sheet.moveTo(sheet.cursor);
  if (zoom.open) enlarge();
  if (turned) waiting.forEach(inTurn);
}

/** @param {Sheet["onward"]} start */
async function fetchSheet({ offset, skipped }) {
  const fetched = await fetchPage({ offset: String(offset), skipped: skipped.join(" ") });
  return new Sheet(one("#sheet", HTMLElement, fetched), skipped);
}

/** @param {() => unknown} action */
function inTurn(action) {
  if (turning) typedAhead.push(action);
  else action();
}

/** @param {Sheet} other */
function show(other) {
  turning = sheet.element.ariaBusy = null;
  if (other !== sheet) sheet.element.replaceWith(other.element);
  sheet = other;
  history.replaceState(null, "", sheet.url); // for Back and a reload
}

function enlarge() {
  if (!sheet.cursor) return zoom.close();
  sheet.moveTo(sheet.cursor); // only what is shown gets a label
  const { large = "", label: given } = sheet.cursor.dataset;
  const caption = one("img", HTMLImageElement, sheet.cursor).alt;
  one("img", HTMLImageElement, zoom).src = large;
  const mark = sheet.cursor.querySelector(`[data-mark="${given}"]`)?.textContent;
  one("p", HTMLElement, zoom).textContent = mark ? `${caption} · ${mark}` : caption;
  if (!zoom.open) zoom.showModal();
  zoom.focus(); // and not a button, which Space would press
}

/** @type {Record<string, () => unknown>} */
const commands = {
  yes: () => label(sheet.selection, "yes"),
  no: () => label(sheet.selection, "no"),
  clear: () => label(sheet.selection, ""),
  restYes: () => label(sheet.unlabelled, "yes"),
  restNo: () => label(sheet.unlabelled, "no"),
  all: () => zoom.open || sheet.select(sheet.items, sheet.cursor),
  one: () => (zoom.open ? zoom.close() : sheet.moveTo(sheet.cursor)),
  undo,
  next: () => turnPage(),
  zoom: () => (zoom.open ? zoom.close() : enlarge()),
  open: () => sheet.cursor && open(`/images/${sheet.cursor.dataset.id}`),
  help: () => one("#shortcuts", HTMLDialogElement).showModal(),
};

/** @param {string} name */
function run(name) {
  const command = commands[name];
  if (!command) return;
  if (name === "undo" && typedAhead.length === 0) return undo(); // which calls a turn off
  if (turning && name.startsWith("rest")) return toast(say("unseen"));
  inTurn(command);
}

/**
 * @param {string} key
 * @param {boolean} extending
 */
function move(key, extending) {
  const next = sheet.cursor && neighbour(sheet.items, sheet.cursor, key);
  if (!next) return;
  if (extending) sheet.extendTo(next);
  else sheet.moveTo(next);
  if (zoom.open) enlarge();
}

/** @type {Record<string, string>} */
const keys = {
  y: "yes", n: "no", x: "clear", backspace: "clear", a: "all", escape: "one", u: "undo", o: "open", "?": "help",
  enter: "next", " ": "zoom",
};

/**
 * Goes by the Shift key and not by the letter's case, or Caps Lock would label whole pages.
 * @param {KeyboardEvent} event
 */
function commandOf(event) {
  const key = event.key.toLowerCase();
  if (key === "z" && (event.ctrlKey || event.metaKey) && !targetOf(event, "input")) return canUndo() ? "undo" : "";
  const forButton = (key === "enter" || key === " ") && targetOf(event, "a, button");
  if (forButton || !isForSheet(event)) return "";
  return (event.shiftKey && { y: "restYes", n: "restNo" }[key]) || (keys[key] ?? "");
}

/** @param {KeyboardEvent} event */
function isForSheet(event) {
  return zoom.open ? !(event.ctrlKey || event.metaKey || event.altKey) : isShortcut(event);
}

document.addEventListener("keydown", (event) => {
  const command = commandOf(event);
  const moves = sheet.cursor && isForSheet(event) && /^(Arrow|Home$|End$)/.test(event.key);
  if (command || moves) event.preventDefault();
  if (command.startsWith("rest") && isDoubled(command, event)) return toast(say("unseen"));
  if (!event.repeat) run(command);
  if (moves) inTurn(() => move(event.key, event.shiftKey));
});

page.addEventListener("click", (event) => {
  run(targetOf(event, "[data-command]")?.dataset.command ?? "");
  const item = targetOf(event, "[role=option]");
  if (!item || turning) return;
  if (event.shiftKey) return sheet.extendTo(item);
  if (event.ctrlKey || event.metaKey) return sheet.toggle(item);
  sheet.moveTo(item);
  const mark = targetOf(event, "[data-mark]")?.dataset.mark;
  if (mark) label([item], mark === item.dataset.label ? "" : mark);
});
page.addEventListener("dblclick", (event) => targetOf(event, "[role=option] img") && enlarge());
zoom.addEventListener("close", () => sheet.cursor?.focus());

offerUndo();
sheet.moveTo(sheet.cursor);
if (isLearning()) void followModel(ledger);
