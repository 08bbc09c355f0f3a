// The rows as the server has them, with this reviewer's unsaved work laid over them at once.

import { keyOf } from "../held.js";
import { outbox } from "../outbox.js";
import { base, coalesced, request } from "../server.js";
import { artifact, field, me } from "./page.js";
import { OUTCOMES } from "./terms.js";

/** @import { Edit } from "../held.js" */
/** @import { Entry } from "../outbox.js" */
/** @import { Citation, Row } from "./types.js" */

/** The fields that a row has besides its headline. */
const FIELDS = new Set([
  "target",
  "owner",
  "added_controls",
  "grade",
  "design",
  "operation",
  "documented",
  "root_cause",
  "corrective_action",
]);

/** @param {Citation[]} named */
const isAmong = (named) => (/** @type {Citation} */ quote) =>
  named.some((it) => it.quote === quote.quote && it.document === quote.document);

/** @param {Row} row @param {Edit} edit @returns {Partial<Row> | undefined} */
function requoted({ citations = [], dropped = [] }, edit) {
  if (edit.keep_citations) {
    const isKept = isAmong(edit.keep_citations);
    return { citations: citations.map((it) => (isKept(it) ? { ...it, by: me } : it)) };
  }
  if (edit.citations) {
    const [named, isCited] = [edit.citations[0], isAmong(edit.citations)];
    const known = citations.find(isCited) ?? dropped.find(isCited);
    const cited = { ...known, ...named, by: me, came_up: false };
    return {
      citations: citations.some(isCited)
        ? citations.map((it) => (isCited(it) ? cited : it))
        : [...citations, cited],
      dropped: dropped.filter((it) => !isCited(it)),
      requoted: true,
    };
  }
  if (!edit.drop_citations) return undefined;
  const isGone = isAmong(edit.drop_citations);
  return {
    citations: citations.filter((it) => !isGone(it)),
    dropped: [...dropped, ...citations.filter(isGone)],
    requoted: true,
  };
}

/** Documents speak only of design, so that is all that a Type 2 row takes from them. @param {Row} row @param {string} status */
function accepted({ tests_operation, operation }, status) {
  if (!tests_operation || !OUTCOMES.includes(status)) return { value: status };
  if (status !== "met") return { value: status, design: status };
  return { value: "not_evidenced", design: status, operation: operation ?? "not_evidenced" };
}

/**
 * Enough for the reviewer's next key, until the server says what the row has become.
 * @param {Row} row @param {Edit} edit @param {Entry} entry @returns {Row}
 */
function edited(row, edit, { at, bulk }) {
  const { reason = row.previous?.reason ?? "", provider, fieldwork } = edit;
  const said = { by: me, at: new Date(at).toISOString(), reason, bulk };
  const set = Object.entries(edit)
    .filter(([name, value]) => FIELDS.has(name) && value !== undefined)
    .map(([name, value]) => [name, String(value) || undefined]);
  // It hides any newer decision, so it keeps the mark of the one that the reviewer saw.
  const adjusted = { ...row, ...Object.fromEntries(set), seen: edit.seen ?? row.seen };
  const own = { ...adjusted, stale: false };
  if (edit.accept) {
    const decision = {
      ...said,
      reason: edit.reason ?? row.suggestion?.reason ?? "",
      as_suggested: true,
    };
    return { ...own, ...accepted(row, edit.status), decision };
  }
  const given = edit.adopt ? row.by_controls : edit[field];
  const value = edit.confirm ? (row.previous?.value ?? row.value) : given;
  if (value !== undefined) return { ...own, value: String(value), decision: said, provider };
  if (edit.withdraw) return { ...own, value: row.proposed ?? row.value, decision: undefined };
  if (set.length > 0) return adjusted;
  const [quotes, { notes = [] }] = [requoted(row, edit), row];
  if (quotes) return { ...row, ...quotes };
  if (edit.drop_notes) {
    return { ...row, notes: notes.filter((it) => !edit.drop_notes.includes(it.revision)) };
  }
  const isShown = notes.some((note) => note.by === me && note.reason === reason);
  return isShown ? row : { ...row, notes: [...notes, { ...said, fieldwork }] };
}

export class Sheet {
  /** @type {Map<string, Row>} In the server's order, riskiest first. */
  #stored = new Map();
  /** @type {Entry[]} Saved, but perhaps not yet in the stored rows. */
  #saved = [];
  #known = { edition: "", revisions: "0" };
  #onChange;
  /** @type {string[]} The approvals that the reviewer has agreed to void. */
  #voids = [];
  /** @type {Set<string>} The rows that differ from the last approved version. */
  changed = new Set();
  /** @type {{ id: string, text: string }[]} The approvals that an edit would void. */
  atStake = [];
  hasDraft = true;

  /** @param {(keys: string[] | null) => void} onChange Hears null when all rows are new. */
  constructor(onChange) {
    this.#onChange = onChange;
    outbox.listeners.push((entry, isSaved) => {
      if (entry.artifact !== artifact) return;
      if (isSaved) this.#saved.push(entry);
      onChange(entry.edits.map(keyOf));
    });
  }

  get isLocked() {
    return this.atStake.some(({ id }) => !this.#voids.includes(id));
  }

  unlock() {
    this.#voids = this.atStake.map(({ id }) => id);
  }

  /** @param {Iterable<string>} [keys] @returns {Row[]} */
  rows(keys = this.#stored.keys()) {
    const own = [...this.#saved, ...outbox.waiting.filter((it) => it.artifact === artifact)];
    const pairs = own.flatMap((entry) => entry.edits.map((edit) => ({ edit, entry })));
    const byKey = Map.groupBy(pairs, ({ edit }) => keyOf(edit));
    return [...keys].flatMap((key) => {
      let row = this.#stored.get(key);
      if (!row) return [];
      for (const { edit, entry } of byKey.get(key) ?? []) row = edited(row, edit, entry);
      return [row];
    });
  }

  /** A row that is both goes by the control's key, and a link may give the requirement's. @param {string} key */
  named(key) {
    const isSame = (/** @type {Row} */ row) =>
      row.is_control && row.related.some((it) => keyOf(it) === key);
    return this.#stored.get(key) ?? [...this.#stored.values()].find(isSame);
  }

  /**
   * @param {string} label
   * @param {[Row, object][]} changes Each row as the reviewer saw it, and what they set on it.
   */
  save(label, changes, bulk = false) {
    const edits = changes.map(([{ id, framework, seen }, set]) => ({
      id,
      framework,
      seen,
      ...set,
    }));
    outbox.add({ artifact, edits, label, bulk, voids: this.#voids });
  }

  sync = coalesced(async () => {
    const included = this.#saved.length;
    const known = new URLSearchParams(this.#known);
    const answer = await request(`${base}/review/${artifact}/rows?${known}`);
    /** @type {null | { edition: string, revisions: number, at_stake: Sheet["atStake"], rows: Row[], changed: string[] }} */
    const sheet = await answer.json();
    this.hasDraft = sheet !== null;
    // The rows stay while they are drafted again, and so does whatever is being typed about them.
    if (!sheet) return this.#onChange([]);
    const { edition, revisions, rows } = sheet;
    const isWhole = edition !== this.#known.edition;
    if (isWhole) [this.#stored, this.changed] = [new Map(), new Set(sheet.changed)];
    for (const row of rows) this.#stored.set(row.key, row);
    const settled = this.#saved.splice(0, included).flatMap((entry) => entry.edits);
    [this.#known, this.atStake] = [{ edition, revisions: String(revisions) }, sheet.at_stake];
    this.#onChange(isWhole ? null : [...rows, ...settled].map(keyOf));
  });
}
