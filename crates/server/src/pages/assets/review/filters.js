// Which rows are shown, and in which order.

import { all, one } from "../dom.js";
import { artifact, frameworkName, hasManyFrameworks, labelOf } from "./page.js";
import { gradeOf, isRequirement, isShifted, isStale, openSuggestion } from "./terms.js";
import { NO_VALUE } from "./types.js";

/** @import { Row } from "./types.js" */

export const filters = one("#filters", HTMLFormElement);
const words = one("[name=words]", HTMLInputElement, filters);
const natural = new Intl.Collator("en", { numeric: true }).compare;

/** @param {string} name */
const select = (name) => one(`[name=${name}]`, HTMLSelectElement, filters);

/** @param {Row} left @param {Row} right */
const byStandard = (left, right) =>
  (left.position ?? Infinity) - (right.position ?? Infinity) || natural(left.key, right.key);

/** @type {Record<string, (row: Row) => string[]>} A row's values for each filter. */
const FACETS = {
  domain: (row) => [row.domain ?? ""],
  value: (row) => [row.value || NO_VALUE],
  suggested: (row) => [openSuggestion(row)?.status ?? ""],
  framework: (row) => [row, ...row.related].map((it) => it.framework ?? ""),
};

/** @type {Record<string, (value: string) => string>} Where a value is not its own label. */
const LABELS = {
  value: labelOf,
  suggested: (value) => `Suggests ${labelOf(value).toLowerCase()}`,
};
const SUGGESTIONS = ["met", "partially_met", "not_met", "not_evidenced"];

/** Whether requirements and controls are rows apart, so that there are two views. */
let hasViews = false;
/** The page opens on what changed, which is no choice of the reviewer's. */
let isReviewChosen = false;

/** A requirement that has no controls is in both views. @param {Row} row */
export function isInView(row) {
  return !hasViews || (select("view").value ? !row.by_controls : isRequirement(row));
}

/** Turns to the view that has this row. @param {Row} row */
export function viewFor(row) {
  if (!isInView(row)) select("view").value = select("view").value ? "" : "control";
}

/** Requirements are worked through as the standard has them, and all else by risk. @param {Row[]} rows */
export function orderAsUsual(rows) {
  const isOfRequirements = artifact === "gaps" && rows.filter(isInView).every(isRequirement);
  select("order").value = isOfRequirements && !select("review").value ? "standard" : "";
}

/** @param {EventTarget | null} field What the reviewer has changed. @param {Row[]} rows */
export function follow(field, rows) {
  if (field === select("view")) {
    select("domain").value = "";
    orderAsUsual(rows);
  } else if (field === select("review")) isReviewChosen = true;
  else if (field === words && !isReviewChosen && select("review").value === "changed") {
    select("review").value = "";
  }
}

/** Offers the values that occur. @param {Row[]} rows @param {string[]} choices */
export function offer(rows, choices) {
  hasViews = rows.some((row) => row.by_controls);
  select("view").closest("label")?.toggleAttribute("hidden", !hasViews);
  for (const [name, valuesOf] of Object.entries(FACETS)) {
    const menu = select(name);
    const values = new Set([
      ...(name === "value" ? choices : []),
      ...(name === "suggested" && rows.some((row) => row.suggestion) ? SUGGESTIONS : []),
      ...rows.toSorted(byStandard).flatMap(valuesOf),
    ]);
    const labelled = [...values].filter(Boolean);
    const chosen = menu.value;
    menu.length = 1;
    menu.append(
      ...labelled.map(
        (it) => new Option(LABELS[name]?.(it) ?? frameworkName(it) ?? it, it, false, it === chosen),
      ),
    );
    menu.closest("label")?.toggleAttribute("hidden", labelled.length < 2);
  }
}

/** @param {Record<string, string>} chosen The filters that it leaves out are cleared. */
export function choose(chosen) {
  words.value = chosen.words ?? "";
  for (const menu of all("select", HTMLSelectElement, filters)) {
    menu.value = chosen[menu.name] ?? "";
    if (menu.selectedIndex < 0) menu.value = "";
  }
}

/** The rows that have the words, whatever the other filters say. @param {Row[]} rows */
export function found(rows) {
  const wanted = words.value.trim().toLowerCase().split(/\s+/);
  return rows.filter(({ key, title, description, guide, related }) => {
    const text = [
      key,
      title,
      description,
      guide?.asks,
      ...(guide?.points ?? []),
      ...related.map(({ id }) => id),
    ];
    const whole = text.join(" ").toLowerCase();
    return wanted.every((word) => whole.includes(word));
  });
}

/** @param {Row[]} rows @param {Set<string>} changed */
export function filtered(rows, changed) {
  const sought = words.value.trim().toLowerCase();
  /** @type {Record<string, (row: Row) => unknown>} */
  const reviews = {
    open: (row) => !row.decision && !row.excluded,
    decided: (row) => row.decision,
    findings: gradeOf,
    stale: isStale,
    changed: (row) => changed.has(row.key) || isStale(row),
    earlier: (row) => row.previous?.earlier,
    shifted: isShifted,
  };
  const review = select("review").value;
  let shown = found(rows).filter(reviews[review] ?? (() => true));
  for (const [name, valuesOf] of Object.entries(FACETS)) {
    const { value } = select(name);
    if (value) shown = shown.filter((row) => valuesOf(row).includes(value));
  }
  /** @param {Row} row */
  const isExact = (row) => Number([row.id, row.key].some((it) => it.toLowerCase() === sought));
  const exact = shown.filter(isExact);
  if (!exact.some(isInView)) exact.slice(0, 1).forEach(viewFor);
  // What needs another look, or is looked for, must not stay hidden in the other view.
  const spansViews =
    ["stale", "changed", "shifted"].includes(review) ||
    ((sought || select("domain").value) && !shown.some(isInView));
  if (!spansViews) shown = shown.filter(isInView);
  if (select("order").value) shown.sort(byStandard);
  return sought ? shown.toSorted((left, right) => isExact(right) - isExact(left)) : shown;
}

/** The heading over a row, while the rows are in their standard's order. @param {Row} row */
export function groupOf({ framework, is_control, related, domain }) {
  if (!select("order").value || words.value.trim()) return "";
  const standard =
    hasManyFrameworks && frameworkName((is_control && related[0]?.framework) || framework);
  return [standard, domain].filter(Boolean).join(" · ");
}
