// Saves labels. A label shows at once, is sent in its turn, and is taken back if it is refused.

import { call } from "./api.js";
import { complain } from "./toast.js";

export class Ledger {
  #url;
  #unsaved = 0;
  /** Settles when all labels so far have been answered. */
  saved = Promise.resolve();
  /** @type {WeakMap<HTMLElement, string>} what the server has, for pictures that were ever relabelled */
  #stored = new WeakMap();
  /** @type {WeakMap<HTMLElement, symbol>} each picture's newest change */
  #newest = new WeakMap();

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved > 0) event.preventDefault();
    });
  }

  /**
   * @param {HTMLElement[]} items
   * @param {string} label "yes", "no", or "" for none
   * @returns {Promise<boolean>} whether it was saved
   */
  write(items, label) {
    const change = Symbol();
    for (const item of items) {
      if (!this.#stored.has(item)) this.#stored.set(item, item.dataset.label ?? "");
      this.#newest.set(item, change);
      item.dataset.label = label;
    }
    this.#unsaved++;
    const sent = this.saved.then(() => this.#send(items, label, change));
    this.saved = sent.then(() => void this.#unsaved--);
    return sent;
  }

  /**
   * @param {HTMLElement[]} items
   * @param {string} label
   * @param {symbol} change
   */
  async #send(items, label, change) {
    try {
      await call("POST", this.#url, { label: label || "clear", ids: items.map((item) => Number(item.dataset.id)) });
      for (const item of items) this.#stored.set(item, label);
      return true;
    } catch (error) {
      complain(error);
      for (const item of items) {
        if (this.#newest.get(item) === change) item.dataset.label = this.#stored.get(item);
      }
      return false;
    }
  }
}
