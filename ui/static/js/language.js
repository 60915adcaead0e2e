// The switch between languages. The server reads its cookie.

import { targetOf } from "./dom.js";

const yearSeconds = 365 * 24 * 3600;

export function enableLanguages() {
  document.addEventListener("click", (event) => {
    const button = targetOf(event, ".languages button");
    if (!button) return;
    document.cookie = `bowerbird_language=${button.lang}; path=/; max-age=${yearSeconds}; samesite=lax`;
    location.reload();
  });
}
