// The review page: one key decides a row and moves to the next, and saving happens behind it.

import { all, make, on, one } from "../dom.js";
import { recall, remember } from "../kept.js";
import { outbox } from "../outbox.js";
import { Failure, base } from "../server.js";
import { ONLY_TARGET } from "./ask.js";
import {
  accept,
  acceptable,
  carryOver,
  decide,
  decideInBulk,
  ownReason,
  withdraw,
} from "./decide.js";
import { detail } from "./detail.js";
import { addNote, addQuote, dropNote, dropQuote } from "./evidence.js";
import { choose, filtered, filters, offer } from "./filters.js";
import { onKey } from "./keys.js";
import { List } from "./list.js";
import { artifact, mayEdit } from "./page.js";
import { read } from "./reader.js";
import { Sheet } from "./sheet.js";
import { notify, showStanding } from "./standing.js";

/** @import { Row } from "./types.js" */

const RETRY_MS = 3000;
const panel = one("#detail", HTMLElement);
const choices = all("[data-choice]", HTMLButtonElement).map(({ dataset }) => dataset.choice ?? "");
const sheet = new Sheet(onChange);
const list = new List((keys) => sheet.rows(keys), onMove);
/** How this tab last left the page. */
const left = recall("review");
/** @type {Map<string, string>} Reasons that were typed for rows that are not decided yet. */
const typed = new Map(left?.typed);
let hasOpened = false;
let isOutdated = false;

const current = () => sheet.rows([list.current])[0];
/** @param {Row} row */
const takesEvidence = (row) =>
  mayEdit && !sheet.isLocked && artifact === "gaps" && !row.framework && !row.excluded;

/** @type {Record<string, (row: Row) => unknown>} Whether a button fits the row, by its `data-act`. */
const FITS = {
  accept: (row) => acceptable(row) !== undefined,
  withdraw: (row) => row.decision ?? (row.stale && !row.previous?.earlier),
  cite: takesEvidence,
  note: takesEvidence,
};

function showRow() {
  const row = current();
  const nothing = make("p", { className: "empty" }, "No row fits these filters.");
  panel.replaceChildren(
    ...(row ? detail(row, sheet.changed.has(row.key), takesEvidence(row)) : [nothing]),
  );
  for (const control of all("#decide button", HTMLButtonElement)) {
    const fits = FITS[control.dataset.act ?? ""] ?? (() => true);
    control.disabled = !row || row.excluded || !fits(row);
  }
  one("[data-act=accept] span", HTMLElement).textContent =
    row?.previous && !row.decision ? "Confirm the decision" : "Accept the proposal";
}

function onMove() {
  showRow();
  panel.scrollTop = 0;
  notify("beyond", false);
  const reason = typed.get(list.current) ?? "";
  if (ownReason.value !== reason) ownReason.value = reason;
}

/** @param {string} [wanted] A row that is shown and selected, whatever the filters say. */
function showList(wanted = "") {
  const keys = filtered(sheet.rows(), sheet.changed).map(({ key }) => key);
  if (!keys.includes(wanted)) keys.unshift(...sheet.rows([wanted]).map(({ key }) => key));
  list.show(keys, wanted);
  showStanding(sheet, list);
}

/** Where a link leads, or where the reviewer left off if they come back, or else at what changed. */
function openList() {
  const linked = new URLSearchParams(`key=${location.hash.slice(1)}`).get("key") ?? "";
  const review = new URLSearchParams(location.search).get("review");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isBack = left && (arrival?.type !== "navigate" || (linked && linked === left.row));
  if (isBack) list.marked = new Set(left.marked);
  const usual = sheet.changed.size > 0 && !linked ? "changed" : "";
  choose(isBack ? left.filters : { review: review ?? usual });
  showList(isBack ? left.row : linked);
  if (document.activeElement === document.body) list.element.focus({ preventScroll: true });
  hasOpened = true;
}

/** @param {string[] | null} keys */
function onChange(keys) {
  if (keys === null) {
    offer(sheet.rows(), choices);
    return hasOpened ? showList(list.current) : openList();
  }
  list.update(keys);
  if (keys.includes(list.current)) showRow();
  showStanding(sheet, list);
}

async function sync() {
  const failure = await sheet.sync().then(() => null, Failure.from);
  isOutdated = failure !== null;
  // Unsaved decisions have a notice that gives the same cause.
  const isNews = failure !== null && !outbox.obstacle;
  notify("unsynced", isNews && `These rows may be out of date. ${failure.message}`);
}

/** What follows a decision on `row`. @param {Row} row @param {number} steps */
const moving = (row, steps) => (/** @type {string} */ label) => {
  typed.delete(row.key);
  one("#announce", HTMLElement).textContent = `${row.id}: ${label}`;
  list.move(steps);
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

/** @param {Row} row @param {string} url */
function open(row, url) {
  const title = `${row.id} ${row.title}`;
  return read(url, title, takesEvidence(row) ? (it) => addQuote(sheet, row, it) : undefined);
}

function bulk() {
  const isMarked = list.marked.size > 0;
  const rows = sheet.rows(isMarked ? list.marked : list.keys);
  const wanted = rows.filter((row) => !row.excluded && (isMarked || !row.decision));
  if (wanted.length === 0) return;
  decideInBulk(sheet, wanted, isMarked ? "that you marked" : "shown and not yet reviewed", () => {
    list.marked.clear();
    onChange(list.keys);
  });
}

/** @type {Record<string, (row: Row, index: number) => unknown>} By a button's `data-act`. */
const ACTS = {
  accept: (row) => isWithinEvidence(row, acceptable(row)) && accept(sheet, row, moving(row, 1)),
  withdraw: (row) => withdraw(sheet, row, moving(row, 0)),
  target: (row) => decide(sheet, row, ONLY_TARGET, moving(row, 0)),
  cite: (row) => open(row, `${base}/search?words=${encodeURIComponent(row.title)}`),
  note: (row) => addNote(sheet, row),
  dropNote: (row, index) => dropNote(sheet, row, index),
  dropQuote: (row, index) => dropQuote(sheet, row, row.citations?.[index]),
  restoreQuote: (row, index) => addQuote(sheet, row, row.dropped?.[index]),
  mark: (row) => {
    if (!list.marked.delete(row.key)) list.marked.add(row.key);
    onChange([row.key]);
    list.move(1);
  },
};

on("click", "[data-choice], [data-act]", HTMLButtonElement, ({ dataset }) => {
  const [row, { choice, act = "", index }] = [current(), dataset];
  // The keys must go on working after a click, even when that button then becomes disabled.
  list.element.focus({ preventScroll: true });
  if (act === "bulk") bulk();
  else if (act === "help") one("#help", HTMLDialogElement).showModal();
  else if (row && !choice) ACTS[act]?.(row, Number(index));
  else if (row && choice && isWithinEvidence(row, choice))
    decide(sheet, row, choice, moving(row, 1));
});
on("click", "#detail .reads", HTMLAnchorElement, (link, event) => {
  const row = current();
  if (!row || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  return open(row, link.href);
});
on("click", "#locked button", HTMLElement, () => {
  sheet.unlock();
  onChange([list.current]);
  list.element.focus();
});
on("submit", "#carried", HTMLFormElement, (form, event) => {
  event.preventDefault();
  carryOver(sheet, one("input", HTMLInputElement, form).value.trim());
  list.element.focus();
});
ownReason.addEventListener("input", () => typed.set(list.current, ownReason.value));
filters.addEventListener("input", () => showList());
filters.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", (event) => onKey(event, list));
document.addEventListener("moved", sync);
window.addEventListener("beforeunload", (event) => {
  if (outbox.waiting.length > 0) event.preventDefault();
});
window.addEventListener("pagehide", () => {
  const chosen = Object.fromEntries(new FormData(filters));
  const place = { row: list.current, filters: chosen, marked: [...list.marked], typed: [...typed] };
  if (hasOpened) remember("review", place);
});
setInterval(() => isOutdated && sync(), RETRY_MS);

await sync();
