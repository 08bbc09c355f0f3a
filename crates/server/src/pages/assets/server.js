// Requests to the server, and what they fail with.

/** The path of the assessment that the page is about, if any. */
export const base = document.body.dataset.base ?? "";

/** Whom the page was made for. Somebody else may have signed in in this browser since. */
export const identity = document.body.dataset.identity ?? "";

const PATIENCE_MS = 30_000;

export class Failure extends Error {
  /** @param {string} message @param {number} [status] @param {string} [code] */
  constructor(message, status = 0, code = "") {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`);
    /** Whether the same request may work later. Otherwise it was refused. */
    this.mayPass = [0, 401, 408, 429].includes(status) || status >= 500;
    this.code = code;
    /** @type {import("./held.js").Refusal} */
    this.refusal = { message: this.message, clashes: [], voided: [], faults: [] };
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Failure ? error : new Failure("the answer could not be read");
  }
}

/** @param {string | URL} url @param {RequestInit} [options] */
export async function request(url, options) {
  const headers = { ...options?.headers, "attesta-identity": identity };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Failure("the server cannot be reached");
  });
  if (response.ok) return response;
  const code = response.headers.get("attesta-code") ?? "";
  const isJson = response.headers.get("content-type") === "application/json";
  // Without a code the answer may be a proxy's page, which is no message.
  const text = code ? await response.text() : `the server answered ${response.status}`;
  const { message, ...lists } = code && isJson ? JSON.parse(text) : { message: text };
  const failure = new Failure(message, response.status, code);
  Object.assign(failure.refusal, lists);
  throw failure;
}

/** @param {string} url @param {object} body @param {{ patient?: boolean }} [options] */
export function post(url, body, { patient = false } = {}) {
  return request(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    // Half of an emoji, as a selection can leave, is not JSON that the server reads.
    body: JSON.stringify(body, (_, it) => (typeof it === "string" ? it.toWellFormed() : it)),
    signal: patient ? null : AbortSignal.timeout(PATIENCE_MS),
  });
}

/** A page that the server rendered. @param {Response} response */
export async function pageOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** A command's id. `crypto.randomUUID` exists only on HTTPS and on loopback. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Makes `work` run once at a time. Calls that come meanwhile are answered by one further run.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  const start = () => {
    waiting = null;
    return work();
  };
  return () => {
    waiting ??= running.then(start, start);
    running = waiting;
    return waiting;
  };
}
