// The crawl page's offer to find seeds, which it makes while a topic has none.

import { call } from "./api.js";
import { one } from "./dom.js";
import { working } from "./forms.js";
import { refresh } from "./live.js";
import { say } from "./say.js";
import { toast } from "./toast.js";

export function enableSeedSearch() {
  const form = document.querySelector("#find-seeds");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void working(form, () => find(form));
  });
}

/** @param {HTMLFormElement} form */
async function find(form) {
  const values = Object.fromEntries(new FormData(form));
  one(".form-status", HTMLElement, form).textContent = say("searching");
  /** @type {{added: number, notices: string[]}} */
  const { added, notices } = await call("POST", form.action, { ...values, limit: Number(values.limit) });
  if (added === 0) throw new Error([say("nothing-found"), ...notices].join(" "));
  await refresh();
  one("#switch", HTMLElement).focus();
  toast([say("found", added), ...notices].join(" "));
}
