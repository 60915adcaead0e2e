// Saves labels. A label shows at once, is sent in its turn, and is taken back if it is refused.

import { call } from "./api.js";
import { complain } from "./toast.js";
import { isForgotten, newUndoKey, takeBack } from "./undo.js";

/**
 * @typedef {object} Entry one change of labels
 * @property {string} key
 * @property {HTMLElement[]} items
 * @property {string[]} earlier their labels before it
 * @property {Promise<boolean>} saved whether it was
 */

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
   * @returns {Entry}
   */
  write(items, label) {
    const key = newUndoKey();
    const earlier = items.map((item) => item.dataset.label ?? "");
    return { key, items, earlier, saved: this.#change(items, items.map(() => label), () => this.#post(items, label, key)) };
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<boolean>} whether it is undone
   */
  undo({ key, items, earlier }) {
    return this.#change(items, earlier, async () => {
      try {
        await takeBack(key);
      } catch (error) {
        if (!isForgotten(error)) throw error;
        // A restarted server has forgotten the key. Yes comes first, since a topic may never be without one.
        for (const label of ["yes", "no", ""]) {
          const some = items.filter((_, i) => earlier[i] === label);
          if (some.length > 0) await this.#post(some, label);
        }
      }
    });
  }

  /**
   * @param {HTMLElement[]} items
   * @param {string} label
   * @param {string} [key] to undo it by
   */
  #post(items, label, key = "") {
    return call("POST", `${this.#url}?undo=${key}`, { label: label || "clear", ids: items.map((item) => Number(item.dataset.id)) });
  }

  /**
   * @param {HTMLElement[]} items
   * @param {string[]} labels one for each
   * @param {() => Promise<unknown>} send
   * @returns {Promise<boolean>} whether it was saved
   */
  #change(items, labels, send) {
    const change = Symbol();
    for (const [i, item] of items.entries()) {
      if (!this.#stored.has(item)) this.#stored.set(item, item.dataset.label ?? "");
      this.#newest.set(item, change);
      item.dataset.label = labels[i];
    }
    this.#unsaved++;
    const sent = this.saved.then(send).then(
      () => {
        for (const [i, item] of items.entries()) this.#stored.set(item, labels[i] ?? "");
        return true;
      },
      (error) => {
        complain(error);
        for (const item of items) {
          if (this.#newest.get(item) === change) item.dataset.label = this.#stored.get(item);
        }
        return false;
      },
    );
    this.saved = sent.then(() => void this.#unsaved--);
    return sent;
  }
}
