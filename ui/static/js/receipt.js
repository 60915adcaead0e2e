// Says what became of an upload's files. A receipt that names files stays on its
// page, also after a reload, until it is dismissed or the next upload replaces it.

import { one } from "./dom.js";
import { numeral } from "./say.js";

/**
 * @typedef {{name: string, reason: string}} Skip
 * @typedef {{name: string, id: number}} Copy
 * @typedef {{fresh: number, known: number, copies: Copy[], skipped: Skip[], page?: string}} Receipt
 */

const key = "receipt";
const blank = one("#blank-receipt", HTMLTemplateElement).content;

export function dismissReceipt() {
  sessionStorage.removeItem(key);
  document.getElementById("receipt")?.remove();
}

/**
 * Leaves a receipt for the next page to show.
 * @param {Receipt} receipt
 */
export function carryReceipt(receipt) {
  sessionStorage.setItem(key, JSON.stringify(receipt));
}

export function showCarriedReceipt() {
  /** @type {Receipt | null} */
  const receipt = JSON.parse(sessionStorage.getItem(key) ?? "null");
  if (receipt && (receipt.page ?? here()) === here()) showReceipt(receipt);
}

/**
 * @param {Receipt} receipt
 * @param {HTMLFormElement} [form] it goes below this, or else at the top of the page
 */
export function showReceipt(receipt, form) {
  dismissReceipt();
  const { fresh, known, copies, skipped } = receipt;
  if (fresh + known + copies.length + skipped.length === 0) return;
  if (copies.length + skipped.length > 0) carryReceipt({ ...receipt, page: here() });
  const card = one("#receipt", HTMLElement, document.importNode(blank, true));
  fill(card, "fresh", fresh);
  fill(card, "known", known);
  fill(card, "copies", copies.length, copies.map(({ name, id }) => [element("a", { textContent: name, href: `/images/${id}` })]));
  fill(card, "skipped", skipped.length, skipped.map(({ name, reason }) => [name, " ", element("small", { textContent: reason })]));
  one("button", HTMLElement, card).addEventListener("click", dismissReceipt);
  if (!form) return one("main", HTMLElement).prepend(card);
  form.after(card);
  card.scrollIntoView({ block: "nearest" });
}

function here() {
  return location.pathname + location.search;
}

/**
 * @param {HTMLElement} card
 * @param {string} name
 * @param {number} count
 * @param {(Node | string)[][]} [rows]
 */
function fill(card, name, count, rows = []) {
  const part = one(`[data-part=${name}]`, HTMLElement, card);
  part.hidden = count === 0;
  one("b", HTMLElement, part).textContent = numeral(count);
  for (const row of rows) one("ul", HTMLElement, part).appendChild(document.createElement("li")).append(...row);
}

/**
 * @param {string} tag
 * @param {object} properties
 */
function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
