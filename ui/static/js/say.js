// The scripts' sentences come with the page, in its language.

import { one } from "./dom.js";

const sentences = one("#sentences", HTMLTemplateElement).content;

/**
 * Returns one of templates/parts/sentences.html, with values for its %s, or %[2]s if their order differs.
 * @param {string} id
 * @param {(string | number)[]} values
 */
export function say(id, ...values) {
  let next = 0;
  return one(`#${id}`, HTMLElement, sentences).textContent.replace(/%(?:\[(\d)\])?s/g, (_, place) => {
    const value = values[place ? place - 1 : next++] ?? "";
    return typeof value === "number" ? numeral(value) : value;
  });
}

/** @param {number} count */
export function numeral(count) {
  return count.toLocaleString(document.documentElement.lang);
}
