// Keeps the model's figures on the labelling page current.

import { one } from "./dom.js";
import { refresh } from "./live.js";
import { complain } from "./toast.js";

let stale = false;
let following = false;

function standing() {
  return one("#standing", HTMLElement).dataset;
}

export function isLearning() {
  return standing().learning === "true";
}

/**
 * Refreshes the figures until they include every label. The server holds each request for a refit.
 * @param {import("./ledger.js").Ledger} ledger
 */
export async function followModel(ledger) {
  standing().learning = "true";
  stale = true;
  if (following) return;
  following = true;
  try {
    while (stale || isLearning()) {
      stale = false;
      await ledger.saved;
      await refresh({ limit: "0" });
    }
  } catch (error) {
    complain(error);
  }
  following = false;
}
