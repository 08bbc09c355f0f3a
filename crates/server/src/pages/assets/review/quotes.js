// A row's quotes and notes. One quote is the current one, which the keys keep, drop and open.

import { counted, make } from "../dom.js";
import { acting, badge, day, reading, said, section } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Citation, Fieldwork, Row } from "./types.js" */

const METHODS = new Map([
  ["examine", "Examination"],
  ["interview", "Interview"],
  ["test", "Test"],
]);

/** Among the row's quotes and then those that were dropped. -1 once each has been dealt with. */
let cursor = -1;

/** Points at the first quote from there on that nobody has kept. @param {Row | undefined} row */
export function pointAtOpenQuote(row, from = 0) {
  cursor = row?.citations?.findIndex((it, index) => index >= from && !it.by) ?? -1;
}

/** @param {Row} row @param {number} steps */
export function moveAmongQuotes({ citations = [], dropped = [] }, steps) {
  const first = steps > 0 ? 0 : citations.length - 1;
  const wanted = cursor < 0 ? first : cursor + steps;
  cursor = Math.max(0, Math.min(wanted, citations.length + dropped.length - 1));
}

/**
 * @param {Citation} citation @param {string} place A query that opens its document at it.
 * @param {boolean} isCurrent @param {Child[]} controls
 */
function quote(citation, place, isCurrent, controls) {
  const { document_id, document, location, text = citation.quote, date, shows, by } = citation;
  const about = [location, date && day(date), shows && `shows ${shows}`];
  return make(
    "figure",
    { className: by ? "quote kept" : "quote", ariaCurrent: isCurrent ? "true" : null },
    make("blockquote", { className: "text" }, text),
    make(
      "figcaption",
      {},
      reading(`documents/${document_id}?${place}`, document),
      ...about.map((it) => it && ` · ${it}`),
      make("span", { className: "verdict" }, by && badge("good", `Kept by ${by}`), ...controls),
    ),
  );
}

/** @param {Fieldwork} work */
function described({ method, with: role, date, sample, exceptions }) {
  const parts = [
    METHODS.get(method),
    role && ` with ${role}`,
    date && `, ${day(date)}`,
    sample && `: sample of ${sample}`,
    exceptions !== undefined && `, ${counted(exceptions, "exception")}`,
  ];
  return make("strong", {}, parts.filter(Boolean).join(""), ". ");
}

/** @param {Row} row @param {boolean} mayChange */
export function evidence({ key, citations = [], dropped = [], notes = [] }, mayChange) {
  const quotes = citations.map((it, index) => {
    const isCurrent = index === cursor;
    const keep = !it.by && acting("Keep", "keepQuote", index, isCurrent ? "Y" : "");
    const drop = acting("Drop", "dropQuote", index, isCurrent ? "D" : "");
    const place = `row=${encodeURIComponent(key)}&citation=${index}`;
    return quote(it, place, isCurrent, mayChange ? [keep, drop] : []);
  });
  const takenOut = dropped.map((it, index) => {
    const isCurrent = citations.length + index === cursor;
    const restore = acting("Restore", "restoreQuote", index, isCurrent ? "Y" : "");
    return quote({ ...it, by: undefined }, it.place ? `block=${it.place[0]}` : "", isCurrent, [
      mayChange && restore,
    ]);
  });
  const noted = notes.map((it, index) =>
    said(
      it,
      [it.fieldwork && described(it.fieldwork)],
      mayChange && Boolean(it.revision) && acting("Take back", "dropNote", index),
    ),
  );
  const nothing =
    dropped.length > 0 ? "No quote is left." : "No passage was found. That is not a failure.";
  return [
    ...section("Notes and fieldwork", ...noted),
    ...section(
      "Evidence",
      ...quotes,
      quotes.length === 0 && make("p", { className: "muted" }, nothing),
    ),
    ...section(
      "Dropped quotes",
      takenOut.length > 0 && make("div", { className: "dropped" }, ...takenOut),
    ),
  ];
}
