// Starts what every page has, and then what this page has.

import { guardClicks } from "./clicks.js";
import { enableDialogs } from "./dialogs.js";
import { enableDownloads } from "./download.js";
import { enableDropzones } from "./files.js";
import { enableForms } from "./forms.js";
import { enableArrows } from "./keys.js";
import { enableLanguages } from "./language.js";
import { showCarriedReceipt } from "./receipt.js";
import { enableReturns } from "./return.js";
import { showCarriedToast } from "./toast.js";
import { enableUndo } from "./undo.js";

guardClicks();
enableReturns();
enableDialogs();
enableDownloads();
enableDropzones();
enableForms();
enableUndo();
enableArrows();
enableLanguages();
showCarriedReceipt();
showCarriedToast();

/** Each page's module, by the id of an element that only that page has. */
const pages = {
  search: () => import("./search.js"),
  selection: () => import("./selection.js"),
  results: () => import("./results.js"),
  picture: () => import("./picture.js"),
  crop: () => import("./crop.js"),
  descriptions: () => import("./descriptions.js"),
  unseen: () => import("./unseen.js"),
  threshold: () => import("./threshold.js"),
  labelling: () => import("./label.js"),
  "first-run": () => import("./first-run.js"),
  "topic-list": () => import("./topics.js"),
  state: () => import("./crawl.js"),
};
for (const [id, load] of Object.entries(pages)) {
  if (document.getElementById(id)) await load();
}
document.body.dataset.ready = "true";
