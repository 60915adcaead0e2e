// Takes files that are dropped, pasted or chosen.

import { all, one, sleep } from "./dom.js";
import { say } from "./say.js";
import { complain } from "./toast.js";

const mostPreviews = 24;

let dragsOwn = false; // a picture of this page is a file too, but was not meant as one
addEventListener("dragstart", () => (dragsOwn = true));
addEventListener("dragend", () => (dragsOwn = false));

/**
 * @param {HTMLElement} target has the class "over" while files are held above it
 * @param {(files: File[]) => unknown} take
 */
export function onDrop(target, take) {
  target.addEventListener("dragover", (event) => {
    if (dragsOwn || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("over");
  });
  target.addEventListener("dragleave", () => target.classList.remove("over"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("over");
    if (dragsOwn || event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(take).catch(complain);
  });
}

/** @param {(files: File[]) => unknown} take */
export function onPaste(take) {
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData?.files.length) return;
    event.preventDefault();
    take([...event.clipboardData.files]);
  });
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.some((entry) => entry.isDirectory) ? filesUnder(entries) : [...transfer.files];
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<File[]>}
 */
async function filesUnder(entries) {
  const files = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (entry.isFile) {
      files.push(await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const readSome = () => /** @type {Promise<FileSystemEntry[]>} */ (new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
    for (let some = await readSome(); some.length > 0; some = await readSome()) files.push(...(await filesUnder(some)));
  }
  return files;
}

export function enableDropzones() {
  const [first] = all(".dropzone", HTMLElement).map((element) => new Dropzone(element));
  if (!first) return;
  onPaste((files) => first.add(files));
  // A drop that misses would open the file in place of the page, and lose the form.
  onDrop(document.body, (files) => first.add(files));
}

/** Gathers files in its input. A form marked data-instant sends them at once. */
class Dropzone {
  /** @type {File[]} */
  #files = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.input = one("input", HTMLInputElement, element);
    this.previews = one(".previews", HTMLElement, element);
    this.input.addEventListener("change", () => this.add([...(this.input.files ?? [])]));
    this.input.addEventListener("cancel", () => this.#hold(this.#files));
    this.input.form?.addEventListener("reset", () => this.#hold([]));
    onDrop(element, (files) => this.add(files));
  }

  /** @param {File[]} files */
  async add(files) {
    const { form } = this.input;
    if (!form || !("instant" in form.dataset)) return this.#hold([...this.#files, ...files]);
    this.#hold([]);
    while (form.ariaBusy === "true") await sleep(100);
    this.#hold(files);
    form.requestSubmit();
    this.#hold([]);
  }

  /** @param {File[]} files */
  #hold(files) {
    const list = new DataTransfer();
    for (const file of files) list.items.add(file);
    [this.#files, this.input.files] = [files, list.files];
    const tally = document.createElement("small");
    tally.textContent = say("chosen", files.length);
    this.previews.replaceChildren(...files.slice(0, mostPreviews).map((file) => this.#preview(file)), ...(files.length ? [tally] : []));
  }

  /** @param {File} file */
  #preview(file) {
    const picture = Object.assign(new Image(), { src: URL.createObjectURL(file), alt: file.name });
    picture.onload = picture.onerror = () => URL.revokeObjectURL(picture.src);
    const button = Object.assign(document.createElement("button"), { type: "button", title: say("leave-out", file.name) });
    button.append(picture);
    button.addEventListener("click", (event) => {
      event.preventDefault(); // or the label around it would ask for more files
      this.#hold(this.#files.filter((other) => other !== file));
      this.input.focus();
    });
    return button;
  }
}
