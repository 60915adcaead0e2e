// Remembers the results that a picture was opened from. Asking the server again
// would not do, since opening a picture changes its rank.

/** @param {string[]} links */
export function leaveTrail(links) {
  sessionStorage.setItem("trail", JSON.stringify(links));
}

/**
 * Returns the results before and after this page, as far as there are any.
 * @returns {{previous?: string, next?: string}}
 */
export function followTrail() {
  /** @type {string[]} */
  const links = JSON.parse(sessionStorage.getItem("trail") ?? "[]");
  const at = links.indexOf(location.href);
  return at < 0 ? {} : { previous: links[at - 1], next: links[at + 1] };
}
