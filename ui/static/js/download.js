// The dialog that downloads a data set. The browser would show a refusal as a
// page of JSON, and could not say what a file lacks, so the export is checked first.

import { call } from "./api.js";
import { all, one } from "./dom.js";
import { working } from "./forms.js";
import { toast } from "./toast.js";

export function enableDownloads() {
  for (const form of all("form[data-download]", HTMLFormElement)) {
    const preview = () => showShortfall(form);
    one("[data-opens=export]", HTMLElement).addEventListener("click", preview);
    form.addEventListener("change", preview);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void working(form, () => download(form));
    });
  }
}

/** @param {HTMLFormElement} form */
function queryOf(form) {
  return String(new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)])));
}

/** @param {HTMLFormElement} form */
async function showShortfall(form) {
  const query = queryOf(form);
  // A refusal is shown when the form is sent, and not while it is being filled in.
  const { unavailable = 0 } = await call("GET", `${form.action}/check?${query}`).catch(() => ({}));
  if (query !== queryOf(form)) return;
  const notice = one(".shortfall", HTMLElement, form);
  one("b", HTMLElement, notice).textContent = `${unavailable.toLocaleString("en")} ${unavailable === 1 ? "picture is" : "pictures are"} left out.`;
  notice.hidden = unavailable === 0;
}

/** @param {HTMLFormElement} form */
async function download(form) {
  const query = queryOf(form);
  await call("GET", `${form.action}/check?${query}`);
  Object.assign(document.createElement("a"), { href: `${form.action}?${query}`, download: "" }).click();
  form.closest("dialog")?.close();
  toast("The download has started.");
}
