/** @import { Json } from "./types.js" */

const TIMEOUT_MS = 15_000;

/** The table's "no", in words for a player. `kind` is the API's, or "offline". */
export class Refusal extends Error {
  /** @param {string} message @param {string} kind */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Json} [body] sent as JSON, unless it is a file
 * @param {{token?: string | null, code?: string | null}} [pass] who is asking, if not the screen
 * @returns {Promise<Json>} the answer: parsed if it is JSON, and otherwise text
 */
export async function request(method, path, body, pass = {}) {
  const headers = new Headers();
  const isFile = body instanceof Blob;
  if (body !== undefined)
    headers.set("Content-Type", `application/${isFile ? "octet-stream" : "json"}`);
  if (pass.token) headers.set("Authorization", `Bearer ${pass.token}`);
  else if (pass.code) headers.set("X-Table-Code", pass.code);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  let response;
  let text;
  try {
    const { signal } = patience;
    response = await fetch(path, {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal,
    });
    text = await response.text();
  } catch {
    throw new Refusal("The table did not answer. Try again in a moment.", "offline");
  } finally {
    clearTimeout(timer);
  }
  const isJson = text && response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? JSON.parse(text) : text;
  if (response.ok) return answer;
  throw new Refusal(
    answer?.error ?? `The table could not do that (error ${response.status}).`,
    answer?.kind ?? "trouble",
  );
}
