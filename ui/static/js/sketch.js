// The pad on which colours are sketched to search by. Each cell's value is its paint's letter.

import { all, one, targetOf } from "./dom.js";
import { onDrag } from "./drag.js";
import { neighbour } from "./keys.js";

const [columns, rows] = [8, 6];
const dialog = one("#sketch", HTMLDialogElement);
const form = one("form", HTMLFormElement, dialog);
const pad = one(".pad", HTMLElement, dialog);
const cells = all("button", HTMLButtonElement, pad);
const blank = "-";

function letters() {
  return cells.map((cell) => cell.value).join("");
}

/**
 * @param {HTMLElement | null | undefined} cell
 * @param {string} [letter] by default that of the chosen paint
 */
function paint(cell, letter = one(":checked", HTMLInputElement, form).value) {
  if (!(cell instanceof HTMLButtonElement)) return;
  const { dataset, ariaLabel } = one(`input[value="${letter}"]`, HTMLInputElement, form);
  Object.assign(cell, { value: letter, title: ariaLabel });
  one("rect", SVGElement, cell).setAttribute("fill", dataset.fill ?? "");
}

/** @param {import("./drag.js").Point} start */
function stroke(start) {
  let last = start;
  // A quick hand passes several cells between two events.
  return (/** @type {typeof start} */ now) => {
    for (let i = 0, steps = 2 * columns; i <= steps; i++) {
      const [x, y] = [last.x + ((now.x - last.x) * i) / steps, last.y + ((now.y - last.y) * i) / steps];
      paint(cells[Math.min(Math.floor(y * rows), rows - 1) * columns + Math.min(Math.floor(x * columns), columns - 1)]);
    }
    last = now;
  };
}

/** @param {KeyboardEvent} event */
function move(event) {
  const from = targetOf(event, "button");
  const to = from && neighbour(cells, from, event.key);
  if (!to || event.altKey) return;
  event.preventDefault();
  if (event.shiftKey) for (const cell of [from, to]) paint(cell);
  for (const cell of cells) cell.tabIndex = cell === to ? 0 : -1;
  to.focus();
}

/** @param {(sketch: string) => void} search gets "" for an empty pad */
export function enableSketch(search) {
  const searched = letters();
  dialog.addEventListener("close", () => cells.forEach((cell, i) => paint(cell, searched[i])));
  onDrag(pad, stroke);
  pad.addEventListener("keydown", move);
  pad.addEventListener("click", (event) => paint(targetOf(event, "button")));
  one("#wipe", HTMLElement).addEventListener("click", () => cells.forEach((cell) => paint(cell, blank)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search(cells.some((cell) => cell.value !== blank) ? letters() : "");
    dialog.close();
  });
}
