// The review page: one key decides a row and moves to the next, and saving happens behind it.

import { all, make, on, one } from "../dom.js";
import { Failure, base } from "../server.js";
import {
  addCitation,
  addNote,
  decide,
  decideInBulk,
  ownReason,
  proposal,
  target,
} from "./decide.js";
import { detail } from "./detail.js";
import { filtered, filters, offer, showOnlyChanged } from "./filters.js";
import { List } from "./list.js";
import { showSaving, showTally } from "./notices.js";
import { artifact, labelOf, mayEdit } from "./page.js";
import { read } from "./reader.js";
import { Sheet } from "./sheet.js";

/** @import { Row } from "./types.js" */

const RETRY_MS = 3000;
const panel = one("#detail", HTMLElement);
const choices = all("[data-choice]", HTMLButtonElement);
const sheet = new Sheet(onChange);
const list = new List((keys) => sheet.rows(keys), onMove);
/** @type {Map<string, string>} Reasons that were typed for rows that are not decided yet. */
const typed = new Map();
let outdated = "";

const current = () => sheet.rows([list.current])[0];
const isEditing = () => mayEdit && (!sheet.isApproved || sheet.isReopened);
/** @param {Row} row */
const takesCitations = (row) =>
  isEditing() && artifact === "gaps" && !row.framework && !row.excluded;

function showRow() {
  const row = current();
  const nothing = make("p", { className: "empty" }, "No row fits these filters.");
  panel.replaceChildren(...(row ? detail(row, sheet.changed.has(row.key)) : [nothing]));
  for (const control of all("#decide button", HTMLButtonElement)) {
    const { act } = control.dataset;
    const fits =
      act === "accept"
        ? row && proposal(row)
        : (act !== "cite" && act !== "note") || (row && takesCitations(row));
    control.disabled = !row || row.excluded || !fits;
  }
}

function onMove() {
  showRow();
  panel.scrollTop = 0;
  ownReason.value = typed.get(list.current) ?? "";
  if (target) target.value = String(current()?.target ?? "");
}

function showStanding() {
  for (const control of all("[data-edits]", HTMLElement)) control.hidden = !isEditing();
  document.getElementById("locked")?.toggleAttribute("hidden", isEditing());
  showTally(sheet.rows(), list.keys.length);
  showSaving(sheet.outbox, outdated);
}

/** @param {string} [wanted] */
function showList(wanted) {
  list.show(
    filtered(sheet.rows(), sheet.changed).map(({ key }) => key),
    wanted,
  );
  showStanding();
}

/** @param {string[] | null} keys */
function onChange(keys) {
  if (keys === null) {
    const linked = new URLSearchParams(`key=${location.hash.slice(1)}`).get("key") ?? "";
    offer(
      sheet.rows(),
      choices.map((choice) => choice.dataset.choice ?? ""),
    );
    if (sheet.changed.size > 0 && !linked) showOnlyChanged();
    return showList(list.current || linked);
  }
  list.update(keys);
  if (keys.includes(list.current)) showRow();
  showStanding();
}

async function sync() {
  outdated = await sheet.sync().then(
    () => "",
    (error) => `These rows may be out of date. ${Failure.from(error).message}`,
  );
  showSaving(sheet.outbox, outdated);
}

/** @param {Row} row @param {Parameters<typeof decide>[2]} choice */
function decideAndMove(row, choice) {
  decide(sheet, row, choice, () => {
    typed.delete(row.key);
    one("#announce", HTMLElement).textContent = `${row.id}: ${labelOf(choice.value)}`;
    list.move(1);
    // On a narrow screen the reviewer has scrolled down through the quotes.
    if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
  });
}

/** @param {Row} row @param {string} url */
function open(row, url) {
  const title = `${row.id} ${row.title}`;
  return read(
    url,
    title,
    takesCitations(row) ? (citation) => addCitation(sheet, row, citation) : undefined,
  );
}

function bulk() {
  const isMarked = list.marked.size > 0;
  const rows = sheet.rows(isMarked ? list.marked : list.keys);
  const wanted = rows.filter((row) => !row.excluded && (isMarked || !row.decision));
  if (wanted.length === 0) return;
  decideInBulk(sheet, wanted, isMarked ? "that you marked" : "shown and not yet reviewed", () => {
    list.marked.clear();
    list.update(list.keys);
  });
}

/** @type {Record<string, (row: Row) => unknown>} By a button's `data-act`. */
const ACTS = {
  accept: (row) => {
    const proposed = proposal(row);
    if (proposed) decideAndMove(row, proposed);
  },
  cite: (row) => open(row, `${base}/search?words=${encodeURIComponent(row.title)}`),
  note: (row) => addNote(sheet, row),
  mark: (row) => {
    if (!list.marked.delete(row.key)) list.marked.add(row.key);
    list.update([row.key]);
    list.move(1);
  },
  bulk,
  help: () => one("#help", HTMLDialogElement).showModal(),
};

/** @type {Record<string, () => unknown>} The keys that have no button. */
const KEYS = {
  j: () => list.move(1),
  k: () => list.move(-1),
  o: () => all(".reads", HTMLElement, panel.lastElementChild ?? panel)[0]?.click(),
  r: () => ownReason.focus(),
  "/": () => one("[name=words]", HTMLElement, filters).focus(),
};

/** @type {Record<string, number>} */
const STEPS = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/**
 * A key that is held down must not decide row after row unseen.
 * @param {HTMLElement} control @param {KeyboardEvent} event
 */
function press(control, event) {
  if (!event.repeat && !control.closest("[hidden]")) control.click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target: focused } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (focused instanceof Element && focused.matches("input, select, textarea")) {
    const leaves = (key === "Enter" || key === "Escape") && focused.closest("#filters, #decide");
    if (!leaves) return;
    event.preventDefault();
    return list.element.focus({ preventScroll: true });
  }
  const steps = focused === list.element || focused === document.body ? STEPS[key] : undefined;
  const control = all("button[data-key]", HTMLElement).find(
    (it) => it.dataset.key === key.toLowerCase(),
  );
  if (steps) list.move(steps);
  else if (control) press(control, event);
  else if (KEYS[key]) KEYS[key]();
  else return;
  event.preventDefault();
}

on("click", "[data-choice], [data-act]", HTMLButtonElement, ({ dataset: { choice, act = "" } }) => {
  const row = current();
  // The keys must go on working after a click, even when that button then becomes disabled.
  list.element.focus({ preventScroll: true });
  if (row) return choice ? decideAndMove(row, { value: choice }) : ACTS[act]?.(row);
});
on("click", "#detail .reads", HTMLAnchorElement, (link, event) => {
  const row = current();
  if (!row || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  return open(row, link.href);
});
on("click", "#unlock", HTMLElement, () => {
  sheet.isReopened = true;
  showRow();
  showStanding();
  list.element.focus();
});
ownReason.addEventListener("input", () => typed.set(list.current, ownReason.value));
filters.addEventListener("input", () => showList());
filters.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", onKey);
document.addEventListener("moved", sync);
window.addEventListener("beforeunload", (event) => {
  if (sheet.outbox.entries.length > 0) event.preventDefault();
});
setInterval(() => outdated && sync(), RETRY_MS);

await sync();
await sheet.outbox.send();
