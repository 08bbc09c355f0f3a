// Which rows are shown, and in which order.

import { one } from "../dom.js";
import { frameworkName, labelOf } from "./page.js";
import { NO_VALUE } from "./types.js";

/** @import { Row } from "./types.js" */

export const filters = one("#filters", HTMLFormElement);
const natural = new Intl.Collator("en", { numeric: true }).compare;

/** @param {string} name */
const select = (name) => one(`[name=${name}]`, HTMLSelectElement, filters);

/** @type {Record<string, (row: Row) => string[]>} A row's values for each filter. */
const FACETS = {
  domain: (row) => [row.domain],
  value: (row) => [row.value || NO_VALUE],
  framework: (row) => [row, ...row.related].map((it) => it.framework ?? ""),
};

/** Offers the values that occur. @param {Row[]} rows @param {string[]} choices */
export function offer(rows, choices) {
  for (const [name, valuesOf] of Object.entries(FACETS)) {
    const menu = select(name);
    const values = new Set([...rows.flatMap(valuesOf), ...(name === "value" ? choices : [])]);
    const labelled = [...values].filter(Boolean).toSorted(natural);
    const chosen = menu.value;
    menu.length = 1;
    menu.append(
      ...labelled.map(
        (it) =>
          new Option(
            name === "value" ? labelOf(it) : (frameworkName(it) ?? it),
            it,
            false,
            it === chosen,
          ),
      ),
    );
    menu.closest("label")?.toggleAttribute("hidden", labelled.length === 0);
  }
}

export function showOnlyChanged() {
  select("review").value = "changed";
}

/** @param {Row[]} rows @param {Set<string>} changed */
export function filtered(rows, changed) {
  const wanted = one("[name=words]", HTMLInputElement, filters).value.toLowerCase().split(/\s+/);
  /** @type {Record<string, (row: Row) => boolean>} */
  const reviews = {
    open: (row) => !row.decision && !row.excluded,
    decided: (row) => row.decision !== null,
    changed: (row) => changed.has(row.key),
    earlier: (row) => row.previous !== null,
  };
  let shown = rows.filter(reviews[select("review").value] ?? (() => true));
  for (const [name, valuesOf] of Object.entries(FACETS)) {
    const { value } = select(name);
    if (value) shown = shown.filter((row) => valuesOf(row).includes(value));
  }
  shown = shown.filter((row) => {
    const text = [row.key, row.title, row.description, ...row.related.map(({ id }) => id)]
      .join(" ")
      .toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
  return select("order").value
    ? shown.toSorted((left, right) => natural(left.key, right.key))
    : shown;
}
