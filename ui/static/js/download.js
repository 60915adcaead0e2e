// The dialog that downloads a data set. The browser would show a refusal as a
// page of JSON, and could not say what a file holds and lacks, so the export is
// checked whenever the form changes.

import { call } from "./api.js";
import { all, one, targetOf } from "./dom.js";
import { clearErrors, working } from "./forms.js";
import { numeral, say } from "./say.js";
import { messageOf, toast } from "./toast.js";

/**
 * @typedef {object} Check
 * @property {number} pictures
 * @property {number} unavailable
 * @property {number} ambiguous
 * @property {number} capped
 * @property {Record<string, number>} labels
 * @property {Record<string, number>} splits
 * @property {{class: string, split: string}[]} gaps
 * @property {string[]} omissions
 */

const typingPause = 400; // milliseconds

export function enableDownloads() {
  let timer = 0;
  /**
   * @param {HTMLFormElement | null | undefined} form
   * @param {number} delay
   */
  const preview = (form, delay) => {
    if (!form) return;
    one(".contents", HTMLElement, form).ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(() => showPreview(form), delay);
  };
  document.addEventListener("click", (event) => {
    if (targetOf(event, "[data-opens=export]")) preview(one("form[data-download]", HTMLFormElement), 0);
  });
  document.addEventListener("input", (event) => preview(formOf(event), event instanceof InputEvent ? typingPause : 0));
  document.addEventListener("submit", (event) => {
    const form = formOf(event);
    if (!form) return;
    event.preventDefault();
    if (!one(".refusal", HTMLElement, form).textContent || form.querySelector("[aria-busy]")) void working(form, () => download(form));
  });
}

/** @param {Event} event */
function formOf(event) {
  return /** @type {HTMLFormElement | null} */ (targetOf(event, "form[data-download]"));
}

/** @param {HTMLFormElement} form */
function queryOf(form) {
  return String(new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)])));
}

/** @param {HTMLFormElement} form */
async function showPreview(form) {
  const query = queryOf(form);
  /** @type {{check?: Check, refusal?: string}} */
  const { check, refusal = "" } = await call("GET", `${form.action}/check?${query}`)
    .then((answer) => ({ check: answer }), (error) => ({ refusal: messageOf(error) }));
  if (query !== queryOf(form)) return;
  const contents = one(".contents", HTMLElement, form);
  contents.ariaBusy = null;
  clearErrors(form); // it holds no longer, or is said here
  one(".refusal", HTMLElement, contents).textContent = refusal;
  one(".tally", HTMLElement, contents).hidden = !check;
  showClassSizes(form, check?.labels);
  if (check) showTally(contents, check);
}

/**
 * @param {HTMLElement} contents
 * @param {Check} check
 */
function showTally(contents, check) {
  const { pictures, unavailable, ambiguous, capped, splits, gaps, omissions } = check;
  /** @type {Record<string, number | undefined>} */
  const counts = { pictures, unavailable: unavailable || undefined, ambiguous: ambiguous || undefined, capped: capped || undefined, ...splits };
  for (const line of all("[data-count]", HTMLElement, contents)) {
    const count = counts[String(line.dataset.count)];
    line.hidden = count === undefined;
    one("b", HTMLElement, line).textContent = numeral(count ?? 0);
  }
  for (const line of all("[data-empty]", HTMLElement, contents)) line.hidden = splits[String(line.dataset.empty)] !== 0;
  for (const line of all("[data-gaps]", HTMLElement, contents)) {
    const classes = gaps.filter(({ split }) => split === line.dataset.gaps).map((gap) => gap.class);
    line.hidden = classes.length === 0;
    one("b", HTMLElement, line).textContent = classes.join(", ");
  }
  one(".omissions", HTMLElement, contents).textContent = omissions.join(" ");
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, number> | undefined} labels
 */
function showClassSizes(form, labels) {
  const sizes = new Map(Object.entries(labels ?? {}));
  const chosen = all("[name=class]:checked, [name=background]:checked", HTMLInputElement, form);
  for (const box of all("[name=class][type=checkbox], [name=background], [name=counter-examples]", HTMLInputElement, form)) {
    const name = { class: chosen.length > 1 ? box.value : "yes", "counter-examples": "no" }[box.name] ?? "background"; // one topic alone is labelled yes
    one("small", HTMLElement, box.parentElement ?? form).textContent = labels && box.checked ? numeral(sizes.get(name) ?? 0) : "";
  }
}

/** @param {HTMLFormElement} form */
async function download(form) {
  const query = queryOf(form);
  await call("GET", `${form.action}/check?${query}`);
  Object.assign(document.createElement("a"), { href: `${form.action}?${query}`, download: "" }).click();
  form.closest("dialog")?.close();
  toast(say("download-started"));
}
