// Requests to the console. A failure is an Error whose message is fit to show.

import { say } from "./say.js";

/**
 * @param {string | URL} url
 * @param {RequestInit} [options]
 */
export async function reach(url, options) {
  try {
    return await fetch(url, options);
  } catch (cause) {
    throw new Error(say("silent"), { cause });
  }
}

/** An error that the console answered with. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error: string, skipped?: {name: string, reason: string}[]}} answer
   */
  constructor(status, answer) {
    const text = answer.error.charAt(0).toUpperCase() + answer.error.slice(1);
    super(/\p{Sentence_Terminal}$/u.test(text) ? text : say("full-stop", text));
    this.status = status;
    this.answer = answer;
  }
}

/**
 * Returns an answer of the API, or throws the error that it holds.
 * @param {Response} response
 */
async function accepted(response) {
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({ error: say("answered", response.status) })));
}

/**
 * Calls the API.
 * @param {string} method
 * @param {string} url
 * @param {FormData | object} [body]
 * @returns {Promise<any>} what openapi.json says, or {} for no content
 */
export async function call(method, url, body) {
  const content = body instanceof FormData || !body
    ? { body }
    : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await accepted(await reach(url, { method, ...content }));
  return response.status === 204 ? {} : response.json();
}
