// One page of pictures to label, with its cursor and selection.

import { all } from "./dom.js";

/** More would not fit in a request's URL. */
const mostSkipped = 5000;

export class Sheet {
  /**
   * @param {HTMLElement} element
   * @param {string[]} [skipped] the pictures that earlier pages left without a label
   */
  constructor(element, skipped = []) {
    this.element = element;
    this.skipped = skipped;
    this.items = all("[role=option]", HTMLElement, element);
    this.cursor = this.items[0];
    /** Where a range starts. */
    this.anchor = this.cursor;
  }

  get selection() {
    return this.items.filter((item) => item.ariaSelected === "true");
  }

  get unlabelled() {
    return this.items.filter((item) => !item.dataset.label);
  }

  /** Whether it lists pictures that have labels, and not those that need one. */
  get reviews() {
    return this.element.dataset.reviews === "true";
  }

  /** The address of a page that starts where this one does. */
  get url() {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries({ offset: this.element.dataset.offset, skipped: this.skipped.join(" ") })) {
      if (value && value !== "0") url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    return url.href;
  }

  /** Where the next page starts. Labels reorder the unlabelled pictures, so those are passed by name. */
  get onward() {
    const { order, offset } = this.element.dataset;
    if (!this.reviews) {
      return { offset: 0, skipped: [...this.skipped, ...this.unlabelled.map((item) => item.dataset.id ?? "")].slice(-mostSkipped) };
    }
    const staying = this.items.filter(({ dataset }) => (order === "labelled" ? dataset.label : dataset.label === order));
    return { offset: Number(offset) + staying.length, skipped: [] };
  }

  /**
   * @param {HTMLElement[]} items
   * @param {HTMLElement | undefined} cursor
   */
  select(items, cursor) {
    this.cursor = cursor;
    for (const item of this.items) {
      item.ariaSelected = String(items.includes(item));
      item.tabIndex = item === cursor ? 0 : -1;
    }
    cursor?.focus({ preventScroll: true });
    cursor?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement | undefined} item */
  moveTo(item) {
    if (!item) return;
    this.anchor = item;
    this.select([item], item);
  }

  /** @param {HTMLElement} item */
  extendTo(item) {
    const ends = [this.items.indexOf(this.anchor ?? item), this.items.indexOf(item)];
    this.select(this.items.slice(Math.min(...ends), Math.max(...ends) + 1), item);
  }

  /** @param {HTMLElement} item */
  toggle(item) {
    const others = this.selection.filter((other) => other !== item);
    this.anchor = item;
    this.select(item.ariaSelected === "true" ? others : [...others, item], item);
  }

  /** Moves past the selection: to the next picture that needs a label, if any does. */
  advance() {
    const last = this.selection.at(-1);
    const onward = last ? this.items.slice(this.items.indexOf(last) + 1) : [];
    const waiting = this.reviews ? undefined : (onward.find((item) => !item.dataset.label) ?? this.unlabelled[0]);
    this.moveTo(waiting ?? onward[0] ?? last);
  }
}
