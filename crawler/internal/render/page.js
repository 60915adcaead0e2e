// This function runs in every document before its own scripts. It gives explore.go two functions:
// look() reports what the page shows, and step() scrolls, presses or changes the route.
// A page can mislead it, and so spoil its own result. No rule about requests depends on it.

(morePattern) => {
  const maxMarkup = 10 << 20;
  /** A timer is waited for if it is due within this many milliseconds. */
  const soon = 3000;
  /** Timers that timers have set, this deep, belong to a clock or a poll. */
  const timerDepth = 4;

  const later = setTimeout.bind(window);
  const nextFrame = requestAnimationFrame.bind(window);

  // A form is never sent.
  HTMLFormElement.prototype.submit = () => {};
  addEventListener("submit", (event) => event.preventDefault(), true);

  const timers = new Set();
  let depth = 0;
  const cancel = clearTimeout.bind(window);
  window.setTimeout = (action, delay, ...rest) => {
    if (typeof action !== "function") return later(action, delay, ...rest);
    const own = depth + 1;
    const id = later(() => {
      timers.delete(id);
      depth = own;
      // Promises that it resolves count as its own: `await sleep()` in a loop is a poll too.
      later(() => (depth = 0));
      action.apply(window, rest);
    }, delay);
    if (own <= timerDepth && !(delay > soon)) timers.add(id);
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    cancel(id);
  };

  let changed = true;
  const observer = new MutationObserver(() => (changed = true));
  const observe = (root) => observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  observe(document);
  document.addEventListener("load", () => (changed = true), true);

  const shadowRoots = new WeakMap(); // closed ones too
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    shadowRoots.set(this, root);
    observe(root);
    changed = true;
    return root;
  };

  // Reading the page.

  const entities = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
  const escape = (text) => text.replace(/[&<"]/g, (c) => entities[c]);
  const voidTags = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  // The crawl has read these in the page's source.
  const skippedTags = /^(base|noscript|script|style|template)$/;

  function childrenOf(element) {
    const root = shadowRoots.get(element) ?? element.shadowRoot;
    if (root) return root.childNodes;
    if (element.localName === "slot" && element.assignedNodes?.().length) return element.assignedNodes();
    return element.childNodes;
  }

  /** Returns the document as it is displayed, with shadow trees and frames without an address in their places. */
  function read() {
    const view = { markup: "", outline: "", pictures: new Set(), links: new Set(), loaded: [], scrollers: [], buttons: [], routes: [] };
    const write = (node) => {
      if (view.markup.length > maxMarkup) return;
      if (node.nodeType === Node.TEXT_NODE) {
        view.markup += escape(node.data);
        view.outline += node.data.replace(/\d+/g, ""); // a clock is no change
      }
      if (node.nodeType !== Node.ELEMENT_NODE) return;
      const tag = node.localName;
      if (tag === "script" && node.type === "application/ld+json") {
        view.markup += `<script type="application/ld+json">${node.text.replace(/</g, "\\u003c")}</script>`;
      }
      if (typeof tag !== "string" || skippedTags.test(tag)) return; // a form's fields can hide its properties
      if (tag === "iframe" && !/^http/.test(node.src) && node.contentDocument?.body) {
        observe(node.contentDocument);
        node.contentDocument.body.childNodes.forEach(write);
        return;
      }
      const background = inspect(node, view);
      view.markup += `<${tag}`;
      if (background) view.markup += ` style="background-image:${escape(background)}"`;
      for (const { name, value } of node.attributes) {
        if (name !== "style" && !(value.length > 1000 && value.startsWith("data:"))) view.markup += ` ${name}="${escape(value)}"`;
      }
      view.markup += ">";
      if (tag === "meta") view.outline += node.content;
      if (voidTags.test(tag)) return;
      for (const child of childrenOf(node)) write(child);
      view.markup += `</${tag}>`;
    };
    if (document.documentElement) write(document.documentElement);
    view.markup = `<!doctype html><base href="${escape(document.baseURI)}">${view.markup}`;
    return view;
  }

  /** Notes what an element shows or offers, and returns its background picture, if any. */
  function inspect(element, view) {
    const tag = element.localName;
    if (tag === "img") {
      const source = element.getAttribute("src") || element.srcset;
      if (source && !source.startsWith("data:")) view.pictures.add(source);
      view.loaded.push(element.currentSrc, element.src);
    } else if (tag === "a" && element.hash && /^#[!/]/.test(element.hash) && element.href.split("#")[0] === location.href.split("#")[0]) {
      view.routes.push(element.hash);
    } else if (tag === "a" || tag === "iframe") {
      view.links.add(element.getAttribute(tag === "a" ? "href" : "src"));
    }
    const { clientWidth: width, clientHeight: height } = element;
    if (offersMore(element)) view.buttons.push(element);
    const large = width >= 48 && height >= 48;
    if (!large && !element.style?.backgroundImage) return "";
    const style = getComputedStyle(element);
    const overflows = element.scrollHeight > height + 8 || element.scrollWidth > width + 8;
    if (large && overflows && /auto|scroll/.test(style.overflow)) view.scrollers.push(element);
    if (!style.backgroundImage.includes('url("http')) return "";
    view.pictures.add(style.backgroundImage);
    return style.backgroundImage;
  }

  const found = new Set(); // pictures and links
  const loaded = new Set();
  const routes = new Map(); // whether each has been shown
  let view = null;
  let empty = true;

  async function look() {
    // Scroll events and intersection observers run with a frame, and what they change shows in the next.
    await new Promise((resolve) => {
      later(resolve, 2000);
      nextFrame(() => nextFrame(() => later(resolve, 15)));
    });
    const report = { busy: timers.size > 0 || document.readyState !== "complete", empty, shown: [] };
    if (!changed) return report;
    changed = false;
    const before = view;
    view = read();
    if (view.markup.length > maxMarkup) return { large: true };

    const items = (v) => [...v.pictures, ...v.links, ...v.routes];
    const now = new Set(items(view));
    const count = found.size;
    now.forEach((item) => found.add(item));
    view.routes.forEach((hash) => routes.has(hash) || routes.set(hash, false));
    report.gained = found.size > count;
    // A page can leave for about:blank, which takes no request.
    report.lost = before === null || items(before).some((item) => !now.has(item));
    report.empty = empty = empty && view.pictures.size === 0;
    report.shown = view.loaded.filter((url) => /^http/.test(url) && url.length <= 2048 && !loaded.has(url) && loaded.add(url)).slice(0, 10000);
    if (report.gained || report.lost || view.outline !== before?.outline) report.markup = view.markup;
    return report;
  }

  // Acting on it.

  const moreWords = new RegExp(`${morePattern}|^next( (page|photo|picture|image|slide))?$|^下一[页頁]$`);
  const moreNames = /(load|show|view)[-_]?more/i;

  /** Reports whether an element seems to be a button that adds to the page. A link that leads somewhere is left to the crawl. */
  function offersMore(element) {
    const tag = element.localName;
    const isButton = tag === "button" || tag === "a" || (tag === "input" && element.type === "button") || element.role === "button";
    if (!isButton && (element.childElementCount > 0 || !/^(div|span|li|p)$/.test(tag))) return false;
    const text = tag === "input" ? element.value : element.textContent;
    if (text.length > 200) return false;
    const says = (words) => moreWords.test((words ?? "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim());
    if (!says(text) && !says(element.ariaLabel) && !moreNames.test(`${element.id} ${element.getAttribute("class")}`)) return false;
    const href = element.closest("a")?.getAttribute("href") ?? "";
    const button = element.closest("button");
    const submits = button?.form && button.type !== "button";
    return /^(#!?$|javascript:|$)/.test(href) && !submits && !element.closest("label");
  }

  function scroll() {
    let moved = false;
    for (const box of new Set([document.scrollingElement, ...view.scrollers])) {
      if (!box) continue;
      const { scrollTop, scrollLeft } = box;
      const [height, width] = [Math.min(box.clientHeight, innerHeight), Math.min(box.clientWidth, innerWidth)];
      box.scrollBy({ top: 0.9 * height, left: 0.9 * width, behavior: "instant" });
      moved ||= box.scrollTop !== scrollTop || box.scrollLeft !== scrollLeft;
    }
    return moved;
  }

  let nudgedAt = -1;

  /** Tells a page that is too short to scroll, or has just grown at its end, that the reader tries. */
  function nudge() {
    if (nudgedAt === found.size) return false;
    nudgedAt = found.size;
    document.dispatchEvent(new Event("scroll", { bubbles: true }));
    return true;
  }

  const idlePresses = new Map(); // in a row, by the button's wording, since frameworks replace the element
  let pressed = null;

  function press() {
    if (pressed) idlePresses.set(pressed.wording, found.size > pressed.found ? 0 : (idlePresses.get(pressed.wording) ?? 0) + 1);
    pressed = null;
    for (const button of [...view.buttons].reverse()) {
      const wording = `${button.id} ${button.textContent.replace(/\d+/g, "")} ${button.ariaLabel}`;
      if (idlePresses.get(wording) >= 2 || button.disabled || !button.isConnected || !button.checkVisibility()) continue;
      pressed = { wording, found: found.size };
      button.click();
      return true;
    }
    return false;
  }

  /** Follows a link such as #/album, which is no page of its own to the crawl. */
  function route() {
    routes.set(location.hash || "#/", true);
    const next = [...routes].find(([, shown]) => !shown)?.[0];
    if (!next) return false;
    routes.set(next, true);
    idlePresses.clear();
    location.hash = next;
    for (const box of [document.scrollingElement, ...view.scrollers]) box?.scrollTo({ top: 0, left: 0, behavior: "instant" });
    return true;
  }

  /** Does the next thing that may bring more, and returns its name, or "" if there is none. */
  function step() {
    depth = 0;
    if (scroll() || nudge()) return "scroll";
    if (press()) return "press";
    return route() ? "route" : "";
  }

  Object.defineProperty(window, "__bowerbird", { value: Object.freeze({ look, step }) });
};
