// The search page: examples by drop, paste, choice or sketch; filters.

import { call } from "./api.js";
import { all, one } from "./dom.js";
import { onDrop, onPaste } from "./files.js";
import { isShortcut } from "./keys.js";
import { onReturn } from "./return.js";
import { say } from "./say.js";
import { enableSketch } from "./sketch.js";
import { complain, toast } from "./toast.js";

const form = one("#search", HTMLFormElement);
const words = one("[name=q]", HTMLInputElement, form);
const picker = one("#example", HTMLInputElement);
const filters = one("#filters", HTMLElement);
const filtersButton = one("[aria-controls=filters]", HTMLButtonElement);
const results = document.getElementById("results");

/**
 * Goes to the form's search, with a URL free of empty fields.
 * @param {string[]} [uploads]
 * @param {Record<string, string>} [changes] to the form's fields
 */
function search(uploads = [], changes = {}) {
  const fields = new FormData(form);
  for (const [name, value] of Object.entries(changes)) fields.set(name, value);
  const parameters = new URLSearchParams();
  for (const [name, value] of fields) {
    if (value !== "") parameters.append(name, String(value));
  }
  for (const key of uploads) {
    if (!parameters.has("upload", key)) parameters.append("upload", key);
  }
  location.assign(parameters.size > 0 ? `/?${parameters}` : "/");
}

/** @param {File[]} files */
async function searchBy(files) {
  const body = new FormData();
  for (const file of files) body.append("image", file);
  picker.value = "";
  toast(say("looking"));
  try {
    search((await call("POST", "/api/uploads", body)).uploads);
    toast("");
  } catch (error) {
    complain(error);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
form.querySelector("[name=weight]")?.addEventListener("change", () => {
  sessionStorage.setItem("weighing", "yes");
  search();
});
// Each step of the slider loads a page, and the keyboard must find it in hand again.
if (sessionStorage.getItem("weighing")) all("[name=weight]", HTMLElement)[0]?.focus();
sessionStorage.removeItem("weighing");

picker.addEventListener("change", () => searchBy([...(picker.files ?? [])]));
onDrop(document.body, searchBy);
onPaste(searchBy);

filtersButton.addEventListener("click", () => {
  filters.hidden = !filters.hidden;
  filtersButton.ariaExpanded = String(!filters.hidden);
});

enableSketch((sketch) => search([], { sketch }));

// What was typed here led to another page. Left in the form, it would narrow the next search unseen.
onReturn(() => form.reset());

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && isShortcut(event)) {
    event.preventDefault();
    words.select();
    words.focus();
  } else if (event.key === "ArrowDown" && event.target === words) {
    event.preventDefault();
    results?.querySelector("a")?.focus();
  }
});
