// Uploads a form's files, a batch at a time, so that a folder of any size fits the
// server's limits. A file that cannot be used is named, and holds up no other.

import { call, Refusal } from "./api.js";
import { carryReceipt, dismissReceipt, showReceipt } from "./receipt.js";
import { say } from "./say.js";

const fileBytes = 50 << 20; // the server's limit
const batchBytes = 32 << 20;
const batchFiles = 64;

/** @typedef {[field: string, file: File]} Entry */

/**
 * @param {HTMLFormElement} form
 * @param {string} [undoKey]
 * @returns {Promise<string>} the topic's name, if the files are examples
 */
export async function upload(form, undoKey = "") {
  const job = new Upload(form, undoKey);
  if (job.files.length === 0 && !("describes" in form.dataset)) throw new Error(say("no-file"));
  dismissReceipt();
  try {
    await job.run();
  } catch (error) {
    showReceipt(job.receipt, form);
    throw error;
  }
  if (form.dataset.then || form.dataset.more) carryReceipt(job.receipt); // a new topic has a page of its own
  else showReceipt(job.receipt, form);
  return job.name;
}

class Upload {
  /** @type {import("./receipt.js").Receipt} */
  receipt = { fresh: 0, known: 0, copies: [], skipped: [] };
  /** @type {Entry[]} */
  files = [];
  name = ""; // of the topic, once there is one
  /** @type {[string, string][]} */
  #text = [];
  #begun = false; // the server has taken a batch

  /**
   * @param {HTMLFormElement} form
   * @param {string} undoKey
   */
  constructor(form, undoKey) {
    this.form = form;
    this.query = undoKey && `?undo=${undoKey}`;
    for (const [field, value] of new FormData(form)) {
      if (typeof value === "string") this.#text.push([field, value]);
      else if (value.name) this.files.push([field, value]);
    }
  }

  async run() {
    if (this.files.length === 0) return this.#send([]);
    this.#skip(this.files.filter(([, file]) => file.size > fileBytes), say("too-large"));
    const fitting = this.files.filter(([, file]) => file.size <= fileBytes);
    let done = this.files.length - fitting.length;
    for (const batch of batches(fitting)) {
      this.form.querySelector(".form-status")?.replaceChildren(say("reading", done, this.files.length));
      await this.#send(batch).catch((error) => this.#recover(batch, error));
      done += batch.length;
    }
    if (!this.#begun) throw new Error(say("none-usable"));
  }

  /** @param {Entry[]} batch */
  async #send(batch) {
    const { api = "", more } = this.form.dataset;
    const route = ((this.#begun && more) || api).replace("POST ", "").replace("{name}", encodeURIComponent(this.name));
    const body = new FormData();
    for (const [field, value] of [...this.#text, ...batch]) body.append(field, value);
    const { name = "", images = [], added = 0, copies = [], skipped } = await call("POST", route + this.query, body);
    this.#begun = true;
    this.name ||= name;
    this.receipt.fresh += added - copies.length;
    this.receipt.known += images.length - added;
    this.receipt.copies.push(...copies);
    this.receipt.skipped.push(...skipped);
  }

  /**
   * Goes on after a refused batch, unless the form itself is at fault or nothing answers.
   * @param {Entry[]} batch
   * @param {unknown} error
   * @returns {Promise<void>}
   */
  async #recover(batch, error) {
    if (!(error instanceof Refusal)) throw error;
    const { skipped = [] } = error.answer;
    const fields = [...new Set(batch.map(([field]) => field))].map((name) => batch.filter(([field]) => field === name));
    if (skipped.length === batch.length) {
      this.receipt.skipped.push(...skipped);
    } else if (fields.some((files) => files.length === skipped.length)) {
      // Examples of which none is readable are refused together with the counter-examples, and the other way round.
      for (const files of fields) await this.#send(files).catch((again) => this.#recover(files, again));
    } else if (this.#begun) {
      this.#skip(batch, error.message);
    } else {
      throw error;
    }
  }

  /**
   * @param {Entry[]} entries
   * @param {string} reason
   */
  #skip(entries, reason) {
    for (const [, { name }] of entries) this.receipt.skipped.push({ name, reason });
  }
}

/** @param {Entry[]} files */
function* batches(files) {
  let batch = /** @type {Entry[]} */ ([]);
  let bytes = 0;
  for (const entry of files) {
    if (batch.length === batchFiles || (batch.length > 0 && bytes + entry[1].size > batchBytes)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(entry);
    bytes += entry[1].size;
  }
  if (batch.length > 0) yield batch;
}
