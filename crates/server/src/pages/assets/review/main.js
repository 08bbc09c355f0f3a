// The review page: one key decides a row and moves to the next, and saving happens behind it.

import { on, one } from "../dom.js";
import { adopt, adoptAll } from "./adopt.js";
import { ONLY_TARGET } from "./ask.js";
import { assign } from "./assign.js";
import { awaitCandidate, moveAmongQuotes, openQuote, pointAtOpenQuote } from "./cursor.js";
import {
  accept,
  acceptable,
  carryOver,
  decide,
  decideInBulk,
  othersDecision,
  ownReason,
  suggestionToAccept,
  withdraw,
} from "./decide.js";
import {
  addFieldwork,
  addNote,
  addQuote,
  correctQuote,
  dropNote,
  dropQuote,
  keepQuote,
} from "./evidence.js";
import { choose, filters } from "./filters.js";
import { conclude } from "./finding.js";
import { onKey } from "./keys.js";
import { chosenMarks, offerMarks } from "./marks.js";
import { read, search } from "./reader.js";
import { notify } from "./standing.js";
import {
  current,
  list,
  onChange,
  panel,
  sheet,
  showList,
  showRelated,
  showRow,
  sync,
  takesEvidence,
  typed,
} from "./view.js";

/** @import { Citation, Row } from "./types.js" */

/** What follows a decision on `row`. @param {Row} row @param {number} steps */
const moving = (row, steps) => (/** @type {string} */ label) => {
  typed.delete(row.key);
  one("#announce", HTMLElement).textContent = `${row.id}: ${label}`;
  const ahead = sheet.rows(list.keys.slice(list.keys.indexOf(list.current ?? "") + 1));
  // A row that the SoA excludes takes no decision.
  const skipped = ahead.findIndex((it) => !it.excluded);
  list.move(steps && steps + Math.max(skipped, 0));
  // On a narrow screen the reviewer has scrolled down through the quotes.
  if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
};

/** Says at once what the server would say after the reviewer had moved on. @param {Row} row @param {string} [value] */
function isWithinEvidence({ highest_level: highest = Infinity }, value) {
  const isBeyond = Number(value) > highest;
  const wayOn = "Cite a record, or note what you saw, in the gap analysis first.";
  notify("beyond", isBeyond && `The evidence supports level ${highest} at most. ${wayOn}`);
  return !isBeyond;
}

/** @param {Row} row */
function acceptRow(row) {
  if (suggestionToAccept(row) && row.requoted) {
    notify("beyond", "The quotes have just changed, so look at the new suggestion first.");
  } else if (isWithinEvidence(row, acceptable(row))) accept(sheet, row, moving(row, 1));
}

/** How the reader is titled for this row, and what citing there does. @param {Row} row */
function readingFor(row) {
  const cite = (/** @type {Citation} */ it) => addQuote(sheet, row, { ...it, ...chosenMarks() });
  offerMarks(takesEvidence(row) ? row : undefined);
  return /** @type {const} */ ([`${row.id} ${row.title}`, takesEvidence(row) ? cite : undefined]);
}

/** @param {() => void} move Moves the current quote. */
function showQuote(move) {
  move();
  showRow();
  panel.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** A row that was decided already stays in sight. @param {Row} row @param {string} [focus] */
function writeFinding(row, focus) {
  const start = {
    reason: row.decision ? "" : ownReason.value,
    warning: othersDecision(row),
    focus,
  };
  conclude(sheet, row, start, moving(row, row.decision ? 0 : 1));
}

function unmark() {
  list.marked.clear();
  onChange(list.keys);
}

function bulk() {
  const isMarked = list.marked.size > 0;
  const rows = sheet.rows(isMarked ? list.marked : list.keys);
  const wanted = rows.filter((row) => !row.excluded && (isMarked || !row.decision));
  if (wanted.length === 0) return;
  decideInBulk(sheet, wanted, isMarked ? "that you marked" : "shown and not yet reviewed", unmark);
}

/** @type {Record<string, () => unknown>} By a button's `data-act`. */
const PAGE_ACTS = {
  bulk,
  adoptAll: () => adoptAll(sheet),
  help: () => one("#help", HTMLDialogElement).showModal(),
  unfilter: () => {
    const { words, view, order } = Object.fromEntries(new FormData(filters));
    choose({ words: String(words), view: String(view), order: String(order) });
    showList();
  },
};

/** @type {Record<string, (row: Row, index: number) => unknown>} Those on the current row. */
const ACTS = {
  accept: acceptRow,
  adopt: (row) => adopt(sheet, row, moving(row, 1)),
  withdraw: (row) => withdraw(sheet, row, moving(row, 0)),
  target: (row) => decide(sheet, row, ONLY_TARGET, moving(row, 0)),
  assign: (row) => assign(sheet, list.marked.size > 0 ? sheet.rows(list.marked) : [row], unmark),
  finding: (row) => writeFinding(row),
  documented: (row) => writeFinding(row, "documented"),
  cite: (row) => search(row.title, ...readingFor(row)),
  note: (row) => addNote(sheet, row),
  fieldwork: (row) => addFieldwork(sheet, row),
  dropNote: (row, index) => dropNote(sheet, row, index),
  keepQuote: (row, index) => {
    keepQuote(sheet, row, row.citations?.[index]);
    showQuote(() => pointAtOpenQuote(row, row.citations?.[index]));
  },
  dropQuote: (row, index) => {
    const quote = row.citations?.[index];
    dropQuote(sheet, row, quote);
    const awaits = row.has_spare && !openQuote(row, quote);
    showQuote(() => (awaits ? awaitCandidate(row) : pointAtOpenQuote(row, quote)));
  },
  correctQuote: (row, index) => correctQuote(sheet, row, row.citations?.[index]),
  restoreQuote: (row, index) => {
    addQuote(sheet, row, row.dropped?.[index]);
    showQuote(() => pointAtOpenQuote(undefined));
  },
  nextQuote: (row) => showQuote(() => moveAmongQuotes(row, 1)),
  previousQuote: (row) => showQuote(() => moveAmongQuotes(row, -1)),
  related: showRelated,
  otherView: (row) => showRelated(row),
  mark: (row) => {
    if (!list.marked.delete(row.key)) list.marked.add(row.key);
    onChange([row.key]);
    list.move(1);
  },
};

/** @param {string} name */
function act(name, index = 0) {
  const row = current();
  if (PAGE_ACTS[name]) PAGE_ACTS[name]();
  else if (row) ACTS[name]?.(row, index);
}

on("click", "[data-choice], [data-act]", HTMLButtonElement, ({ dataset }) => {
  const [row, { choice }] = [current(), dataset];
  // The keys must go on working after a click, even when that button then goes.
  list.element.focus({ preventScroll: true });
  if (!choice) act(dataset.act ?? "", Number(dataset.index));
  else if (row && isWithinEvidence(row, choice)) decide(sheet, row, choice, moving(row, 1));
});
on("click", "#detail .reads", HTMLAnchorElement, (link, event) => {
  const row = current();
  if (!row || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  return read(link.href, ...readingFor(row));
});
on("click", "#locked button", HTMLElement, () => {
  sheet.unlock();
  notify("approved", false);
  onChange([list.current]);
  list.element.focus();
});
on("submit", "#carried", HTMLFormElement, (form, event) => {
  event.preventDefault();
  carryOver(sheet, one("input", HTMLInputElement, form).value.trim());
  list.element.focus();
});
document.addEventListener("keydown", (event) => onKey(event, list, act));

await sync();
