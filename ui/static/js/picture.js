// A picture's page: stepping through the results that led to it.

import { one } from "./dom.js";
import { isShortcut } from "./keys.js";
import { followTrail } from "./trail.js";

const { previous, next } = followTrail();
if (previous) Object.assign(one("#previous", HTMLAnchorElement), { href: previous, hidden: false });
if (next) Object.assign(one("#next", HTMLAnchorElement), { href: next, hidden: false });

/** @type {Record<string, string | undefined>} */
const destinations = { ArrowLeft: previous, ArrowRight: next, Escape: one("#back", HTMLAnchorElement).href };

document.addEventListener("keydown", (event) => {
  const destination = destinations[event.key];
  const inGrid = document.activeElement?.closest("[data-arrows]");
  if (destination && isShortcut(event) && !inGrid) location.assign(destination);
});
