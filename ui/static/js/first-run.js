// Leads from an empty collection to a running crawl. After a failure the form is
// as it was, and Start goes on from the step that failed.

import { call } from "./api.js";
import { all, one } from "./dom.js";
import { working } from "./forms.js";
import { ensureModel } from "./model.js";
import { say } from "./say.js";
import { upload } from "./upload.js";

const form = one("#first-run", HTMLFormElement);
const about = one("[name=about]", HTMLInputElement, form);
const name = one("[name=name]", HTMLInputElement, form);
const texts = [...all("input:not([type])", HTMLInputElement, form), one("textarea", HTMLTextAreaElement, form)];
const draftKey = "first-run";

/** @type {string | undefined} the topic's name, once it is made */
let topic;

/** @param {string} id */
function report(id) {
  one(".form-status", HTMLElement, form).textContent = say(id);
}

/** @returns {Record<string, string>} */
function typed() {
  return Object.fromEntries(texts.map((field) => [field.name, field.value]));
}

async function start() {
  const { seeds = "", from = "", query, contact } = typed();
  if (!about.value.trim() && !one("[name=like]", HTMLInputElement, form).files?.length) throw new Error(say("no-subject"));
  if (!seeds.trim() && !from.trim()) throw new Error(say("no-place"));
  topic ??= await createTopic();
  const path = `/topics/${encodeURIComponent(topic)}`;
  // They may have been changed since the topic was made.
  if (seeds.trim()) await call("POST", `/api${path}/seeds`, { urls: [seeds] });
  if (from.trim()) {
    report("searching");
    const { results } = await call("POST", `/api${path}/seeds/find`, { from, words: query, contact });
    if (results.length === 0 && !seeds.trim()) throw new Error(say("nothing-found"));
  }
  report("starting");
  await call("POST", `/api${path}/crawl`);
  sessionStorage.removeItem(draftKey);
  location.assign(`${path}/crawl`);
}

async function createTopic() {
  await ensureModel(form);
  const made = await upload(form);
  one("#wanted", HTMLFieldSetElement).disabled = true; // it is saved, and changes here would go nowhere
  return made;
}

/** @param {string} description */
function nameFor(description) {
  const words = description.trim().replace(/^(an?|the) /i, "").replace(/[\s/\\]+/g, " ");
  return [...words].slice(0, 40).join("").replace(/^[ .]+|[ .]+$/g, "") || name.defaultValue;
}

/** @type {Record<string, string>} */
const draft = JSON.parse(sessionStorage.getItem(draftKey) ?? "{}");
for (const field of texts) field.value = draft[field.name] ?? field.value;
if (draft.from) form.querySelector("details")?.setAttribute("open", "");

// The name follows the description until it is given one of its own.
let offered = nameFor(about.value);
about.addEventListener("input", () => {
  const follows = name.value === offered;
  offered = nameFor(about.value);
  if (follows) name.value = offered;
});
form.addEventListener("input", () => sessionStorage.setItem(draftKey, JSON.stringify(typed())));
form.addEventListener("submit", (event) => {
  event.preventDefault(); // forms.js would only make the topic
  void working(form, start);
});
