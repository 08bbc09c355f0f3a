// What a row's fields come to. The server has the last word, and these let the page answer at once.

/** @import { Citation, Row } from "./types.js" */

/** What design and operation can be, the worst first. */
export const OUTCOMES = ["not_met", "partially_met", "met"];

/** @param {string} [status] */
export const fallsShort = (status) => status === "not_met" || status === "partially_met";

/** @param {string} [status] */
export const isSatisfied = (status) => status === "met" || status === "inherited";

/** @param {Row} row */
export const isRequirement = (row) => Boolean(row.framework || row.is_control);

/** Whether design and operation are concluded apart. @param {Row} row */
export const hasSides = (row) => Boolean(row.tests_operation || row.design || row.operation);

/** The grade of a finding to which nobody gave one. @param {Row} row @param {string} status */
export function usualGrade({ mandatory }, status) {
  if (!fallsShort(status)) return undefined;
  return mandatory && status === "not_met" ? "major" : "minor";
}

/** Nothing, for a row that is no finding. @param {Row} row */
export function gradeOf(row) {
  const stands = fallsShort(row.value) || (row.grade === "observation" && isSatisfied(row.value));
  return stands ? (row.grade ?? usualGrade(row, row.value)) : undefined;
}

/** Whether the information that a clause requires is there. @param {Row} row */
export function documentation({ documented, decision, value, required }) {
  return documented ?? (decision && isSatisfied(value) ? "found" : required?.status);
}

/** This assessment's decision, whose basis has changed. @param {Row} row */
export const isStale = (row) => Boolean(row.stale && !row.previous?.earlier);

/** Last year's decision, whose basis has changed. @param {Row} row */
export const isShifted = (row) => Boolean(row.stale && row.previous?.earlier);

/** @param {Citation} quote */
export const isAgainst = (quote) => quote.stance === "against";

/** The suggestion, while nobody has concluded the row. @param {Row} row */
export const openSuggestion = (row) => (row.decision || row.excluded ? undefined : row.suggestion);

/** Whether the suggestion only repeats a language model's proposal. @param {Row} row */
export const repeatsProposal = ({ suggestion, proposed, rationale }) =>
  suggestion?.status === proposed && suggestion?.reason === rationale;

/** @param {Row} row @param {string} value */
export const isBarred = (row, value) => Boolean(row.mandatory) && value === "not_applicable";
