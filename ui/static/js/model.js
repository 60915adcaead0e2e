// Gets the model that descriptions need, and shows how far the download is.

import { call } from "./api.js";
import { sleep } from "./dom.js";
import { say } from "./say.js";

const pollMilliseconds = 500;

/** @typedef {{ready: boolean, running: boolean, done: number, total: number, error?: string}} Download */

/**
 * Resolves once the model is there. A form without a description does not need it.
 * @param {HTMLFormElement} form
 */
export async function ensureModel(form) {
  const fields = new FormData(form);
  if (!["about", "not_about"].some((name) => String(fields.get(name) ?? "").trim())) return;
  const status = form.querySelector(".form-status");
  /** @type {Download} */
  let download = await call("POST", "/api/model");
  while (download.running) {
    status?.replaceChildren(...progress(download));
    await sleep(pollMilliseconds);
    download = await call("GET", "/api/model");
  }
  if (!download.ready) throw new Error(say("model-failed", download.error ?? ""));
  status?.replaceChildren(say("model-reading"));
}

/** @param {Download} download */
function progress({ done, total }) {
  const words = done < total ? say("model-download", Math.round(done / 1e6), Math.round(total / 1e6)) : say("model-check");
  return [words, Object.assign(document.createElement("progress"), { max: total, value: done, ariaLabel: words })];
}
