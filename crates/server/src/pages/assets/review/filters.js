// Which rows are shown, and in which order.

import { all, one } from "../dom.js";
import { frameworkName, labelOf } from "./page.js";
import { NO_VALUE } from "./types.js";

/** @import { Row } from "./types.js" */

export const filters = one("#filters", HTMLFormElement);
const natural = new Intl.Collator("en", { numeric: true }).compare;

/** @param {string} name */
const select = (name) => one(`[name=${name}]`, HTMLSelectElement, filters);

/** @type {Record<string, (row: Row) => string[]>} A row's values for each filter. */
const FACETS = {
  domain: (row) => [row.domain ?? ""],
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

/** @param {Record<string, string>} chosen The filters that it leaves out are cleared. */
export function choose(chosen) {
  one("[name=words]", HTMLInputElement, filters).value = chosen.words ?? "";
  for (const menu of all("select", HTMLSelectElement, filters)) {
    menu.value = chosen[menu.name] ?? "";
    if (menu.selectedIndex < 0) menu.value = "";
  }
}

/** @param {Row[]} rows @param {Set<string>} changed */
export function filtered(rows, changed) {
  const words = one("[name=words]", HTMLInputElement, filters).value.trim().toLowerCase();
  const wanted = words.split(/\s+/);
  /** @type {Record<string, (row: Row) => boolean>} */
  const reviews = {
    open: (row) => !row.decision && !row.excluded,
    decided: (row) => Boolean(row.decision),
    stale: (row) => Boolean(row.stale),
    changed: (row) => changed.has(row.key),
    earlier: (row) => Boolean(row.previous?.earlier),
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
  if (select("order").value) shown.sort((left, right) => natural(left.key, right.key));
  /** @param {Row} row */
  const isExact = (row) => Number([row.id, row.key].some((it) => it.toLowerCase() === words));
  return words ? shown.toSorted((left, right) => isExact(right) - isExact(left)) : shown;
}
