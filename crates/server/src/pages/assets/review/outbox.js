// Decisions on their way to the server. Each is kept in the browser's storage until it is saved or
// the reviewer discards it, so a lost connection, an ended session or a closed tab loses none.

import { Failure, base, newId, post } from "../server.js";
import { artifact, me } from "./page.js";

/** @import { Edit, Entry } from "./types.js" */

const RETRY_MS = 2000;
const PREFIX = `outbox ${base} ${artifact} ${me} `;

/** @param {Edit} edit */
function asRow({ id, framework, reason, value, provider, target, citations }) {
  if (artifact === "soa") return { id, framework, reason, applicability: value };
  if (artifact === "maturity") return { id, reason, level: Number(value), target };
  return { id, framework, reason, status: value, provider, citations };
}

export class Outbox {
  /** @type {Entry[]} Oldest first. */
  entries = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key) ?? ""))
    .toSorted((left, right) => left.at - right.at);
  /** Why sending has stalled, if it has. */
  obstacle = "";
  #isSending = false;
  #onChange;

  /** @param {(entry: Entry, isSaved: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal);
  }

  /** @param {Omit<Entry, "id" | "at">} decided */
  add(decided) {
    const at = Math.max(Date.now(), (this.entries.at(-1)?.at ?? 0) + 1);
    const entry = { ...decided, id: newId(), at };
    this.entries.push(entry);
    this.#keep(entry);
    this.#onChange(entry, false);
    void this.send();
  }

  /** Sends a refused entry again, over whatever it was warned of. @param {Entry} entry */
  insist(entry) {
    this.discard(entry);
    const { edits, bulk, seen, reopen, refusal } = entry;
    this.add(refusal?.isWarning ? { edits, bulk, reopen: true } : { edits, bulk, seen, reopen });
  }

  /** @param {Entry} entry @param {boolean} [isSaved] */
  discard(entry, isSaved = false) {
    this.entries = this.entries.filter((other) => other !== entry);
    localStorage.removeItem(PREFIX + entry.id);
    this.#onChange(entry, isSaved);
  }

  /** One at a time and in order, as a later decision on a row must win. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let [entry] = this.waiting; entry; [entry] = this.waiting) await this.#attempt(entry);
    this.#isSending = false;
  }

  /** @param {Entry} entry */
  async #attempt(entry) {
    const { id, edits, bulk, seen, reopen } = entry;
    const command = { type: "revise", artifact, rows: edits.map(asRow), bulk };
    const failure = await post(`${base}/commands`, { id, command, seen, reopen }).then(
      () => null,
      Failure.from,
    );
    this.obstacle = failure?.mayPass ? failure.message : "";
    if (!failure) return this.discard(entry, true);
    if (!failure.mayPass) {
      entry.refusal = { message: failure.message, isWarning: failure.isWarning };
      this.#keep(entry);
    }
    this.#onChange(entry, false);
    if (failure.mayPass) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  /** @param {Entry} entry */
  #keep(entry) {
    try {
      localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
    } catch (error) {
      // It is still sent, and leaving the page before that still warns.
      console.warn("the browser's storage is full", error);
    }
  }
}
