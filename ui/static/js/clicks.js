// Makes a double click count once. By its second half, the first has often put another
// control under the pointer or given the same one a new meaning, even on a new page.
// Controls marked data-repeats are meant to be pressed in quick succession.

import { targetOf } from "./dom.js";

const withinMilliseconds = 500;
const withinPixels = 16; // a finger does not land twice on one spot
const fields = "input, textarea, select, label, summary";
const controls = `a, button, [role=option], [data-closes], ${fields}`;

/** @typedef {{x: number, y: number, time: number, repeats: boolean}} Press */

/** What the last press that counted was on. */
let pressed = /** @type {HTMLElement | null} */ (null);
let ignoring = false;
/** Where and when that was, while a second half may still come. */
let first = /** @type {Press | null} */ (null);

/** @param {Press | null} press */
function remember(press) {
  first = press;
  sessionStorage.setItem("press", JSON.stringify(press));
}

function recall() {
  first = JSON.parse(sessionStorage.getItem("press") ?? "null");
}

/** @param {MouseEvent} event */
function isNear(event) {
  return first !== null && Math.hypot(event.clientX - first.x, event.clientY - first.y) <= withinPixels;
}

/** @param {MouseEvent} event */
function judgePress(event) {
  // When it was made, and not when a busy page got round to it.
  const time = Date.now() - (performance.now() - event.timeStamp);
  const control = targetOf(event, controls);
  const second = event.button === 0 && isNear(event) && (event.detail === 2 || time - (first?.time ?? 0) < withinMilliseconds);
  const sameField = control === pressed && control?.matches(fields); // where it selects a word
  const repeats = control?.matches("[data-repeats]") && first?.repeats; // as Next does, on the next page
  ignoring = second && control !== null && !sameField && !repeats;
  if (ignoring) return swallow(event);
  pressed = control;
  remember({ x: event.clientX, y: event.clientY, time, repeats: Boolean(control?.matches("[data-repeats]")) });
}

let lastKey = { name: "", time: -Infinity };
let lastTyped = "";

/** @param {KeyboardEvent} event */
function noteTyping({ key }) {
  if (key === "Shift" || key === lastTyped) return;
  lastTyped = key;
  lastKey.name = "";
}

/**
 * Reports whether a key does the same thing again so soon that its first effect cannot have been seen.
 * @param {string} name of the thing
 * @param {Event} event
 */
export function isDoubled(name, { timeStamp }) {
  const doubled = name === lastKey.name && timeStamp - lastKey.time < withinMilliseconds;
  if (!doubled) lastKey = { name, time: timeStamp };
  return doubled;
}

/** @param {MouseEvent} event a key's click has no detail */
function judgeClick(event) {
  const button = event.isTrusted && event.target === document.activeElement ? targetOf(event, "form[data-api] button, button[form]") : null;
  if (event.detail > 0 ? ignoring : button && isDoubled(button.id || "submit", event)) swallow(event);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardClicks() {
  recall();
  addEventListener("pageshow", recall);
  addEventListener("mousedown", judgePress, true);
  addEventListener("click", judgeClick, true);
  addEventListener("dblclick", (event) => targetOf(event, controls) !== pressed && swallow(event), true);
  // Whoever does something else in between means the next click or key.
  addEventListener("keydown", noteTyping, true);
  addEventListener("mousemove", (event) => first && !isNear(event) && remember(null), true);
  for (const type of ["keydown", "wheel"]) addEventListener(type, () => first && remember(null), { capture: true, passive: true });
}
