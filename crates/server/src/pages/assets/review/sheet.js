// The rows as the server has them, with this reviewer's own decisions laid over them at once.

import { base, coalesced, request } from "../server.js";
import { Outbox } from "./outbox.js";
import { artifact, me } from "./page.js";

/** @import { Edit, Entry, Row } from "./types.js" */

/** @param {Row} row @param {Edit} edit @param {Entry} entry @returns {Row} */
function edited(row, { value, reason, provider, target, citations = [] }, { at, bulk }) {
  const decision = { by: me, at: new Date(at).toISOString(), reason, bulk };
  if (value !== undefined) {
    return { ...row, value, decision, provider: provider ?? null, target: target ?? row.target };
  }
  const isNew = (/** @type {{ quote: string }} */ it) =>
    row.citations.every(({ quote }) => quote !== it.quote);
  const notes = [...row.notes.filter((note) => note.by !== me || note.reason !== reason), decision];
  return { ...row, notes, citations: [...row.citations, ...citations.filter(isNew)] };
}

export class Sheet {
  /** @type {Map<string, Row>} In the server's order, riskiest first. */
  #stored = new Map();
  /** @type {Entry[]} Saved, but perhaps not yet in the stored rows. */
  #saved = [];
  #proposal = "";
  #seen = 0;
  #onChange;
  /** @type {Set<string>} The rows that differ from the last approved version. */
  changed = new Set();
  isApproved = false;
  /** The reviewer has chosen to edit an approved draft. */
  isReopened = false;

  outbox = new Outbox((entry, isSaved) => {
    if (isSaved) this.#saved.push(entry);
    this.#onChange(entry.edits.map((edit) => edit.key));
  });

  /** @param {(keys: string[] | null) => void} onChange Hears null when all rows are new. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Iterable<string>} [keys] @returns {Row[]} */
  rows(keys = this.#stored.keys()) {
    const own = [...this.#saved, ...this.outbox.waiting];
    const pairs = own.flatMap((entry) => entry.edits.map((edit) => ({ edit, entry })));
    const byKey = Map.groupBy(pairs, ({ edit }) => edit.key);
    return [...keys].flatMap((key) => {
      let row = this.#stored.get(key);
      if (!row) return [];
      for (const { edit, entry } of byKey.get(key) ?? []) row = edited(row, edit, entry);
      return [row];
    });
  }

  /**
   * Notes what the reviewer sees now, so that the server can tell what happens while they type.
   * @returns {(edits: Edit[], bulk?: boolean) => void}
   */
  begin() {
    const seen = this.#seen;
    return (edits, bulk = false) => this.outbox.add({ edits, bulk, seen, reopen: this.isReopened });
  }

  sync = coalesced(async () => {
    const included = this.#saved.length;
    const known = this.#proposal && `?proposal=${this.#proposal}&seen=${this.#seen}`;
    const answer = await request(`${base}/review/${artifact}/rows${known}`);
    /** @type {{ proposal: string, seen: number, approved: boolean, rows: Row[], changed: string[] }} */
    const { proposal, seen, approved, rows, changed } = await answer.json();
    const isWhole = proposal !== this.#proposal;
    if (isWhole) [this.#stored, this.changed] = [new Map(), new Set(changed)];
    for (const row of rows) this.#stored.set(row.key, row);
    const settled = this.#saved.splice(0, included).flatMap((entry) => entry.edits);
    if (!approved) this.isReopened = false;
    [this.#proposal, this.#seen, this.isApproved] = [proposal, seen, approved];
    this.#onChange(isWhole ? null : [...rows, ...settled].map(({ key }) => key));
  });
}
