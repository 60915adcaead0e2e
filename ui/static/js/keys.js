// What the pages' keyboard handling shares.

import { all, targetOf } from "./dom.js";

/**
 * Tells whether a key is the page's to use: not meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || targetOf(event, "input, textarea, select, dialog"));
}

/**
 * Returns the item that an arrow key leads to, in a grid whose rows need not line up.
 * @param {HTMLElement[]} items
 * @param {HTMLElement} from
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
export function neighbour(items, from, key) {
  const at = items.indexOf(from);
  switch (key) {
    case "ArrowLeft": return items[at - 1];
    case "ArrowRight": return items[at + 1];
    case "ArrowUp": return inNextRow(items.slice(0, at).reverse(), from);
    case "ArrowDown": return inNextRow(items.slice(at + 1), from);
    case "Home": return items[0];
    case "End": return items.at(-1);
    default: return undefined;
  }
}

/**
 * @param {HTMLElement[]} onward the items in the direction of travel
 * @param {HTMLElement} from
 */
function inNextRow(onward, from) {
  const top = onward.find((item) => item.offsetTop !== from.offsetTop)?.offsetTop;
  /** @param {HTMLElement} item */
  const distance = (item) => Math.abs(item.offsetLeft + item.offsetWidth / 2 - from.offsetLeft - from.offsetWidth / 2);
  return onward.filter((item) => item.offsetTop === top).sort((a, b) => distance(a) - distance(b))[0];
}

/** Lets arrow keys move among the links of the lists marked data-arrows. */
export function enableArrows() {
  document.addEventListener("keydown", (event) => {
    const item = targetOf(event, "[data-arrows] > li");
    if (!item?.parentElement || !isShortcut(event)) return;
    const next = neighbour(all(":scope > li", HTMLElement, item.parentElement), item, event.key);
    if (!next) return;
    event.preventDefault();
    next.querySelector("a")?.focus();
  });
}
