// Starts a data set's download. The browser would show a refusal as a page of
// JSON, so the request is tried first, as far as its headers.

import { accepted, reach } from "./api.js";
import { all } from "./dom.js";
import { working } from "./forms.js";
import { toast } from "./toast.js";

export function enableDownloads() {
  for (const form of all("form[data-download]", HTMLFormElement)) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void working(form, () => download(form));
    });
  }
}

/** @param {HTMLFormElement} form */
async function download(form) {
  const url = `${form.action}?${new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]))}`;
  await (await accepted(await reach(url))).body?.cancel();
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
  form.closest("dialog")?.close();
  toast("The download has started.");
}
