// The order in which a row's quotes are shown, and the current one, which the keys keep, drop and open.

import { isAgainst } from "./terms.js";

/** @import { Citation, Row } from "./types.js" */

/** Quotes move as others come and go, so the current one goes by its name. Empty once each has been dealt with. */
let current = "";
/** @type {Set<string> | undefined} While a candidate is on its way: the quotes that are not it. */
let known;

/** @param {Citation} [quote] */
const nameOf = (quote) => (quote ? JSON.stringify([quote.document, quote.quote, quote.place]) : "");

/** The point under which it stands: 0 is above them all, and Infinity below. @param {Row} row @param {Citation} quote */
export function homeOf({ points = [] }, quote) {
  const answered = (quote.points ?? []).filter((it) => it >= 1 && it <= points.length);
  return isAgainst(quote) ? 0 : Math.min(...answered);
}

/** @param {Row} row */
export const inOrder = (row) =>
  (row.citations ?? []).toSorted((left, right) => homeOf(row, left) - homeOf(row, right) || 0);

/** @param {Citation} quote */
export const isCurrent = (quote) => nameOf(quote) === current;

export const awaitsCandidate = () => known !== undefined;

/** @param {Citation} [quote] */
function pointAt(quote) {
  [current, known] = [nameOf(quote), undefined];
}

/** The first quote that nobody has kept, or the first such after this one. @param {Row} [row] @param {Citation} [after] */
export function openQuote(row, after) {
  const quotes = row ? inOrder(row) : [];
  const from = quotes.findIndex((it) => nameOf(it) === nameOf(after)) + 1;
  // A candidate may have come up above the current quote, or below quotes that are still open.
  const passed = quotes
    .slice(0, Math.max(0, from - 1))
    .filter((it) => after?.came_up || it.came_up);
  return [...quotes.slice(from), ...passed].find((it) => !it.by);
}

/** @param {Row} [row] @param {Citation} [after] */
export function pointAtOpenQuote(row, after) {
  pointAt(openQuote(row, after));
}

/** No quote is current meanwhile, so that a quick key cannot fall on one that was not seen. @param {Row} row */
export function awaitCandidate({ citations = [], dropped = [] }) {
  [current, known] = ["", new Set([...citations, ...dropped].map(nameOf))];
}

/** @param {Row} row */
export function receiveCandidate(row) {
  if (!known || row.requoted) return;
  const arrived = row.citations?.find((it) => it.came_up && !known?.has(nameOf(it)));
  if (arrived) pointAt(arrived);
  else pointAtOpenQuote(row);
}

/** @param {Row} row @param {number} steps */
export function moveAmongQuotes(row, steps) {
  const quotes = [...inOrder(row), ...(row.dropped ?? [])];
  const at = quotes.findIndex(isCurrent);
  const first = steps > 0 ? 0 : (row.citations?.length ?? 0) - 1;
  pointAt(quotes[Math.max(0, Math.min(at < 0 ? first : at + steps, quotes.length - 1))]);
}
