// Opens the dialog that a button names in data-opens, and closes it on data-closes.

import { one, targetOf } from "./dom.js";

export function enableDialogs() {
  document.addEventListener("click", (event) => {
    const name = targetOf(event, "[data-opens]")?.dataset.opens;
    if (name) one(`#${name}`, HTMLDialogElement).showModal();
    targetOf(event, "[data-closes]")?.closest("dialog")?.close();
  });
}
