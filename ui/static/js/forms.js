// Sends forms to the JSON API. A form says what to do in its attributes:
//
//   data-api        the method and path
//   data-upload     it has files, which go in batches; data-more takes the later ones
//   data-describes  it has descriptions, so their model is fetched first
//   data-then       the page to go to afterwards; otherwise this one is refreshed
//   data-done       what to say afterwards
//   data-resets     it is emptied afterwards
//   data-undo       an undo is offered afterwards, beside what data-done says, on the form or its button
//
// In data-more and data-then, {name} stands for the name in the first answer.
// A PATCH sends only the fields that were changed.

import { call } from "./api.js";
import { all, targetOf } from "./dom.js";
import { edits, fieldsOf, held, isChanged, setStored } from "./fields.js";
import { refresh } from "./live.js";
import { ensureModel } from "./model.js";
import { say } from "./say.js";
import { carryToast, complain, messageOf, toast } from "./toast.js";
import { newUndoKey, offerUndo } from "./undo.js";
import { upload } from "./upload.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement | HTMLButtonElement} Control */

const listSeparators = /[,;，；、\n]/; // as in glossary.SplitList

export function enableForms() {
  document.addEventListener("keypress", guardEnter); // the event on which browsers send a form
  document.addEventListener("input", (event) => clearErrors(targetOf(event, "form")));
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.api || event.defaultPrevented) return;
    event.preventDefault();
    if (edits(form) && controlsToSend(form, event.submitter).every(({ type }) => type === "hidden")) return sendNothing(form);
    await working(form, async () => {
      if ("describes" in form.dataset) await ensureModel(form);
      const key = "undo" in form.dataset ? newUndoKey() : "";
      const done = event.submitter?.dataset.done ?? form.dataset.done ?? "";
      let name = "";
      if ("upload" in form.dataset) name = await upload(form, key);
      else await send(form, event.submitter, key);
      if (key) offerUndo(key, done, "then" in form.dataset);
      await conclude(form, name, key ? "" : done);
    });
  });
}

/**
 * Enter in a field would press the form's first button, whatever that does, or on a slider in Firefox
 * none. It is to send the form as it is. Held down on a button, it would go on to the next.
 * @param {KeyboardEvent} event
 */
function guardEnter(event) {
  if (event.key !== "Enter") return;
  if (event.repeat && targetOf(event, "button")) return event.preventDefault();
  const form = event.target instanceof HTMLInputElement && event.target.type !== "file" ? event.target.form : null;
  if (!form?.dataset.api) return;
  const buttons = all("button", HTMLButtonElement).filter((button) => button.form === form && button.type === "submit");
  if (buttons.length === 0) return;
  event.preventDefault();
  buttons.find((button) => button.matches(":is(.primary, :not([name])):not(.danger)"))?.click();
}

/**
 * An error is about one attempt, and goes when the user moves on.
 * @param {ParentNode | null} within
 */
export function clearErrors(within) {
  for (const status of within?.querySelectorAll(".form-status.failed") ?? []) {
    status.classList.remove("failed");
    status.replaceChildren();
  }
}

/**
 * Runs a form's job, unless one is running, and shows its failure.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} job
 */
export async function working(form, job) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  const status = form.querySelector(".form-status");
  clearErrors(document);
  status?.replaceChildren();
  try {
    await job();
    status?.replaceChildren();
  } catch (error) {
    if (!status?.isConnected || form.closest("dialog:not([open])")) return complain(error);
    status.classList.add("failed");
    status.textContent = messageOf(error);
    status.scrollIntoView({ block: "nearest" });
  } finally {
    form.ariaBusy = null;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @param {string} key to undo it by, or ""
 */
async function send(form, submitter, key) {
  const [method = "", path = ""] = String(form.dataset.api).split(" ");
  const controls = controlsToSend(form, submitter);
  const values = Object.fromEntries(controls.map((control) => [control.name, valueOf(control)]));
  const sent = new Map(fieldsOf(form).filter(({ name }) => edits(form) && name in values).map((field) => [field, held(field)]));
  const query = new URLSearchParams({ ...(method === "DELETE" && values), ...(key && { undo: key }) });
  await call(method, query.size > 0 ? `${path}?${query}` : path, method === "DELETE" ? undefined : values);
  // The next refresh may now replace these with what the server made of them.
  for (const [field, value] of sent) setStored(field, value);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter overrules a field of its name
 * @returns {Control[]}
 */
function controlsToSend(form, submitter) {
  const fields = fieldsOf(form).filter((field) => !edits(form) || field.type === "hidden" || isChanged(field));
  return submitter instanceof HTMLButtonElement && submitter.name ? [...fields, submitter] : fields;
}

/** @param {HTMLFormElement} form */
function sendNothing(form) {
  clearErrors(form);
  form.closest("dialog")?.close();
  toast(say("unchanged"));
}

/**
 * @param {Control} control
 * @returns {any} a value for JSON
 */
function valueOf(control) {
  const { value, type, dataset } = control;
  if ("json" in dataset) return JSON.parse(value);
  if (dataset.list) return value.split(dataset.list === "lines" ? "\n" : listSeparators);
  if (type === "checkbox") return /** @type {HTMLInputElement} */ (control).checked;
  return type === "number" || type === "range" ? Number(value) : value;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} message
 */
async function conclude(form, name, message) {
  if (form.dataset.then) {
    carryToast(message);
    if ("upload" in form.dataset) form.reset(); // or Back would offer to send the files again
    location.assign(form.dataset.then.replace("{name}", encodeURIComponent(name)));
    return;
  }
  if ("resets" in form.dataset) form.reset();
  form.closest("dialog")?.close();
  await refresh();
  document.dispatchEvent(new Event("saved"));
  toast(message);
}
