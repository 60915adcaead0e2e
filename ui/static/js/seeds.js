// The crawl page's seeds: those that are typed, and the remedies for those that bring nothing.

import { call } from "./api.js";
import { one, targetOf } from "./dom.js";
import { working } from "./forms.js";
import { refresh } from "./live.js";

const adder = one("#add-seeds", HTMLFormElement);
const field = one("textarea", HTMLTextAreaElement, adder);
const plan = one("#plan", HTMLFormElement);

export function enableSeeds() {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    adder.requestSubmit();
  });
  plan.addEventListener("submit", (event) => {
    if (!field.value.trim()) return;
    event.preventDefault(); // forms.js gets its turn once the seeds are in
    void working(adder, addAndStart);
  });
  document.addEventListener("click", (event) => {
    const button = targetOf(event, "[data-retry], [data-corrects]");
    if (!(button instanceof HTMLButtonElement)) return;
    if ("retry" in button.dataset) return void retry(button);
    // The button also removes the seed, so that the corrected one takes its place.
    field.value = [field.value.trim(), button.value].filter(Boolean).join("\n");
    field.focus();
  });
}

/** @param {HTMLFormElement} form */
function pathOf(form) {
  return String(form.dataset.api).replace("POST ", "");
}

async function addAndStart() {
  await call("POST", pathOf(adder), { urls: [field.value] });
  adder.reset();
  await refresh();
  plan.requestSubmit();
}

/**
 * Starts a new run, which asks again for the seeds that failed.
 * @param {HTMLButtonElement} button data-retry may name a setting of the plan, which gets its value
 */
async function retry({ dataset, value }) {
  if (dataset.retry) one(`[name=${dataset.retry}]`, HTMLSelectElement, plan).value = value;
  const pause = one("#pause", HTMLFormElement);
  await working(pause, async () => {
    await call("POST", pathOf(pause));
    plan.requestSubmit();
  });
}
