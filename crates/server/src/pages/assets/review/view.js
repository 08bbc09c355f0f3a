// What the review page shows: which rows, which one in full, and where the reviewer left off.

import { all, counted, make, one } from "../dom.js";
import { keyOf } from "../held.js";
import { recall, remember } from "../kept.js";
import { outbox } from "../outbox.js";
import { Failure } from "../server.js";
import { awaitsCandidate, pointAtOpenQuote, receiveCandidate } from "./cursor.js";
import { acceptanceLabel, ownReason } from "./decide.js";
import { detail } from "./detail.js";
import {
  choose,
  filtered,
  filters,
  follow,
  found,
  groupOf,
  offer,
  orderAsUsual,
  viewFor,
} from "./filters.js";
import { List } from "./list.js";
import { artifact, mayEdit } from "./page.js";
import { acting } from "./parts.js";
import { Sheet } from "./sheet.js";
import { notify, showStanding } from "./standing.js";
import { isBarred, isStale } from "./terms.js";

/** @import { Row } from "./types.js" */

const RETRY_MS = 3000;
export const panel = one("#detail", HTMLElement);
const choices = all("[data-choice]", HTMLButtonElement).map(({ dataset }) => dataset.choice ?? "");
export const sheet = new Sheet(onChange);
export const list = new List((keys) => sheet.rows(keys), onMove);
/** How this tab last left the page. */
const left = recall("review");
/** @type {Map<string, string>} Reasons that were typed for rows that are not decided yet. */
export const typed = new Map(left?.typed);
/** The requirement from which the reviewer went to its controls. */
let cameFrom = "";
let hasOpened = false;
let isOutdated = false;

export const current = () => sheet.rows([list.current])[0];
/** @param {Row} row */
export const takesEvidence = (row) =>
  mayEdit && !sheet.isLocked && artifact === "gaps" && !row.excluded;

/** @type {Record<string, (row: Row) => unknown>} Whether a button is offered, by its `data-act`. */
const FITS = {
  accept: acceptanceLabel,
  withdraw: (row) => row.decision ?? isStale(row),
  adopt: (row) => row.adoptable,
};

function nothingFits() {
  const hidden = found(sheet.rows()).length;
  const wayOn = hidden > 0 && acting(`Clear them, to see ${counted(hidden, "row")}`, "unfilter");
  return make("p", { className: "empty" }, "No row fits these filters.", wayOn);
}

export function showRow() {
  const [row, wasAwaited] = [current(), awaitsCandidate()];
  if (row) receiveCandidate(row);
  panel.replaceChildren(...(row ? detail(row, sheet, takesEvidence(row)) : [nothingFits()]));
  if (wasAwaited) panel.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  for (const control of all("#decide button", HTMLButtonElement)) {
    const { act = "", choice = "" } = control.dataset;
    control.disabled = !row || Boolean(row.excluded);
    control.hidden = row
      ? isBarred(row, choice) || (act in FITS && !FITS[act]?.(row))
      : act in FITS;
  }
  one("[data-act=accept] span", HTMLElement).textContent = (row && acceptanceLabel(row)) ?? "";
  for (const label of all("[data-act=assign] span", HTMLElement)) {
    label.textContent = row?.is_control ? "Set the owner" : "Set the owner, or add controls";
  }
}

function onMove() {
  const row = current();
  if (row) viewFor(row);
  pointAtOpenQuote(row);
  showRow();
  showStanding(sheet, list);
  panel.scrollTop = 0;
  notify("beyond", false);
  const reason = typed.get(list.current) ?? "";
  if (ownReason.value !== reason) ownReason.value = reason;
}

/** @param {string} [wanted] A row that is shown and selected, whatever the filters say. */
export function showList(wanted = "") {
  const sought = sheet.rows([wanted]);
  sought.forEach(viewFor);
  const rows = filtered(sheet.rows(), sheet.changed);
  if (rows.every(({ key }) => key !== wanted)) rows.unshift(...sought);
  list.show(
    rows.map(({ key }) => key),
    wanted,
    rows.map(groupOf),
  );
}

/** From a requirement to its own controls, or from a control to a requirement. @param {Row} row @param {number} [index] */
export function showRelated(row, index) {
  const related = row.is_control ? [] : sheet.rows(row.related.map(keyOf));
  const usual =
    related.find((it) => (row.framework ? !it.decision : it.key === cameFrom)) ?? related[0];
  const named = row.related[index ?? -1];
  const wanted = named ? keyOf(named) : usual?.key;
  if (!wanted) return;
  if (!row.framework) return showList(wanted);
  cameFrom = row.key;
  list.show(
    related.map(({ key }) => key),
    wanted,
    related.map(() => `Controls of ${row.id}. V goes back`),
  );
}

/** Where a link leads, or where the reviewer left off if they come back, or else at the first open row. */
function openList() {
  const target = sheet.named(new URLSearchParams(`key=${location.hash.slice(1)}`).get("key") ?? "");
  const linked = target?.key ?? "";
  const review = new URLSearchParams(location.search).get("review");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isBack = left && (arrival?.type !== "navigate" || (linked && linked === left.row));
  if (isBack) list.marked = new Set(left.marked);
  const usual = sheet.changed.size > 0 && !linked ? "changed" : "";
  choose(isBack ? left.filters : { review: review ?? usual });
  if (!isBack && target) viewFor(target);
  if (!isBack) orderAsUsual(sheet.rows());
  showList(isBack ? left.row : linked);
  const firstOpen = sheet.rows(list.keys).findIndex((row) => !row.decision && !row.excluded);
  if (!isBack && !target && firstOpen > 0) list.move(firstOpen);
  if (document.activeElement === document.body) list.element.focus({ preventScroll: true });
  hasOpened = true;
}

/** @param {string[] | null} keys */
export function onChange(keys) {
  if (keys === null) {
    offer(sheet.rows(), choices);
    return hasOpened ? showList(list.current) : openList();
  }
  list.update(keys);
  const shown = [list.current, ...(current()?.related.map(keyOf) ?? [])];
  if (keys.some((key) => shown.includes(key))) showRow();
  showStanding(sheet, list);
}

export async function sync() {
  const failure = await sheet.sync().then(() => null, Failure.from);
  isOutdated = failure !== null;
  // Unsaved decisions have a notice that gives the same cause.
  const isNews = failure !== null && !outbox.obstacle;
  notify("unsynced", isNews && `These rows may be out of date. ${failure.message}`);
}

ownReason.addEventListener("input", () => typed.set(list.current, ownReason.value));
filters.addEventListener("input", ({ target }) => {
  follow(target, sheet.rows());
  showList();
});
filters.addEventListener("submit", (event) => event.preventDefault());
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
