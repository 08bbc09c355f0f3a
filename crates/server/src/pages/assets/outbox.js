// Decisions on their way to the server. Each is kept in the browser's storage until it is saved or
// the reviewer discards it, and any page of the assessment sends what an earlier one left.

import { keyOf, overriding } from "./held.js";
import { tellOfMasking } from "./masked.js";
import { Failure, base, identity, newId, post } from "./server.js";

/** @import { Edit, Refusal } from "./held.js" */

/**
 * @typedef {object} Entry One `revise` command.
 * @property {string} name Stays the same, while `id` is new after each refusal.
 * @property {string} id
 * @property {number} at
 * @property {string} artifact
 * @property {Edit[]} edits
 * @property {string} label What it does, such as "Met".
 * @property {boolean} bulk
 * @property {string[]} voids The approvals that the reviewer has agreed to void.
 * @property {string[]} follows The unsaved entries that the page showed when this one was made.
 * @property {Refusal} [refusal]
 */

const RETRY_MS = 2000;
const PREFIX = `unsent ${base} ${identity} `;

/** Two tabs may be sending one entry, and must agree on the id of its next try. @param {string} id */
const nextId = (id) =>
  BigInt.asUintN(128, BigInt(`0x${id}`) + 1n)
    .toString(16)
    .padStart(32, "0");

class Outbox {
  /** @type {Entry[]} Oldest first. */
  entries = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key) ?? ""))
    .toSorted((left, right) => left.at - right.at);
  /** Why sending has stalled, if it has. */
  obstacle = "";
  /** @type {Set<string>} The artifacts that have no draft to take a decision just now. */
  redrafted = new Set();
  /** @type {((entry: Entry, isSaved: boolean) => void)[]} */
  listeners = [];
  /** @type {Map<string, string>} The mark that this tab's own edit left, by the row and mark before. */
  #marks = new Map();
  #isSending = false;

  constructor() {
    document.addEventListener("moved", () => {
      this.redrafted = new Set();
      void this.send();
    });
    // Another tab has answered for an entry that both hold.
    window.addEventListener("storage", ({ key, newValue }) => {
      const entry = this.entries.find((it) => it.refusal && key === PREFIX + it.name);
      if (entry && newValue === null) this.discard(entry);
    });
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal);
  }

  /** @param {Pick<Entry, "artifact" | "edits" | "label" | "bulk" | "voids">} decided */
  add(decided) {
    const [id, follows] = [newId(), this.waiting.map(({ name }) => name)];
    const at = Math.max(Date.now(), (this.entries.at(-1)?.at ?? 0) + 1);
    for (const edit of decided.edits) {
      const own = () => this.#marks.get(`${decided.artifact} ${keyOf(edit)} ${edit.seen}`);
      while (own()) edit.seen = own();
    }
    const entry = { ...decided, name: id, id, at, follows };
    this.entries.push(entry);
    this.#keep(entry);
    void this.send();
  }

  /** Sends a held entry again, agreeing to what it was held for and to nothing else. @param {Entry} entry */
  insist(entry) {
    if (!entry.refusal) return;
    const { clashes, voided } = entry.refusal;
    Object.assign(entry, { id: newId(), refusal: undefined });
    entry.edits = overriding(entry.edits, clashes);
    entry.voids = [...entry.voids, ...voided.map(({ id }) => id)];
    this.#keep(entry);
    void this.send();
  }

  /** @param {Entry} entry @param {boolean} [isSaved] */
  discard(entry, isSaved = false) {
    this.entries = this.entries.filter((other) => other !== entry);
    localStorage.removeItem(PREFIX + entry.name);
    for (const listener of this.listeners) listener(entry, isSaved);
  }

  /** One at a time and in order, as a later decision on a row must win. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    const next = () => this.waiting.find(({ artifact }) => !this.redrafted.has(artifact));
    for (let entry = next(); entry; entry = next()) await this.#attempt(entry);
    this.#isSending = false;
  }

  /** @param {Entry} entry */
  async #attempt(entry) {
    const { id, artifact, edits: rows, bulk, voids } = entry;
    // If the assessment moves on meanwhile, this set is dropped and the entry does not wait.
    const { redrafted } = this;
    const command = { type: "revise", artifact, rows, bulk, voids };
    /** @type {Failure | { marks: Record<string, string>, masked: boolean }} */
    const answer = await post(`${base}/commands`, { id, command })
      .then((response) => response.json())
      .catch(Failure.from);
    this.obstacle = answer instanceof Failure && answer.mayPass ? answer.message : "";
    if (!(answer instanceof Failure)) {
      if (answer.masked) tellOfMasking();
      return this.#settle(entry, answer.marks);
    }
    if (answer.code === "NO_DRAFT") {
      entry.id = nextId(id);
      redrafted.add(artifact);
    } else if (!answer.mayPass) this.#hold(entry, answer.refusal);
    this.#keep(entry);
    if (answer.mayPass) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  /**
   * What was decided in sight of this entry does not clash with it.
   * @param {Entry} entry @param {Record<string, string>} marks
   */
  #settle(entry, marks) {
    const before = new Map(entry.edits.map((edit) => [keyOf(edit), edit.seen]));
    for (const [key, mark] of Object.entries(marks)) {
      this.#marks.set(`${entry.artifact} ${key} ${before.get(key)}`, mark);
    }
    for (const later of this.entries) {
      if (later.artifact !== entry.artifact || !later.follows.includes(entry.name)) continue;
      later.follows = later.follows.filter((name) => name !== entry.name);
      for (const edit of later.edits) {
        if (edit.seen === before.get(keyOf(edit))) edit.seen = marks[keyOf(edit)] ?? edit.seen;
      }
      this.#store(later);
    }
    this.discard(entry, true);
  }

  /** Only the rows that a refusal names are held. @param {Entry} entry @param {Refusal} refusal */
  #hold(entry, refusal) {
    const named = new Set([...refusal.clashes, ...refusal.faults].map(({ row }) => row));
    const { held, rest } = Object.groupBy(entry.edits, (it) =>
      named.has(keyOf(it)) ? "held" : "rest",
    );
    if (!held || !rest) return void (entry.refusal = refusal);
    const apart = { ...entry, name: `${entry.id} held`, edits: held, refusal };
    Object.assign(entry, { id: nextId(entry.id), edits: rest });
    this.entries.splice(this.entries.indexOf(entry), 0, apart);
    this.#keep(apart);
  }

  /** @param {Entry} entry */
  #keep(entry) {
    this.#store(entry);
    for (const listener of this.listeners) listener(entry, false);
  }

  /** @param {Entry} entry */
  #store(entry) {
    try {
      localStorage.setItem(PREFIX + entry.name, JSON.stringify(entry));
    } catch (error) {
      // It is still sent, and leaving the review before that still warns.
      console.warn("the browser's storage is full", error);
    }
  }
}

export const outbox = new Outbox();
