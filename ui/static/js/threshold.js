// Shows the pictures on either side of the threshold while its slider moves.

import { one } from "./dom.js";
import { refresh } from "./live.js";
import { complain } from "./toast.js";

const form = one("#threshold", HTMLFormElement);
const slider = one("[name=threshold]:not(button)", HTMLInputElement, form);
let following = false;

/** Has one request out at a time, and ends with the slider's last position. */
async function follow() {
  if (following) return;
  following = true;
  try {
    for (let shown = ""; shown !== slider.value; ) {
      shown = slider.value;
      await refresh({ threshold: shown });
    }
  } catch (error) {
    complain(error);
  }
  following = false;
}

slider.addEventListener("input", follow);
// Any form's refresh shows the threshold in force, which the slider must agree with.
document.addEventListener("saved", () => (slider.value = one("#trial", HTMLElement).dataset.threshold ?? ""));
