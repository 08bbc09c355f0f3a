// What the server said about this page.

import { all, one, words } from "../dom.js";
import { NO_VALUE } from "./types.js";

const { dataset } = one("#review", HTMLElement);

export const artifact = dataset.artifact ?? "";
/** The field that a key decides, such as `status`. */
export const field = dataset.field ?? "";
export const me = dataset.me ?? "";
export const mayEdit = "editable" in dataset;

const frameworks = new Map(
  all("#review data", HTMLDataElement).map((it) => [it.value, it.textContent]),
);

/** @param {string} [id] */
export function frameworkName(id) {
  return frameworks.get(id ?? "") ?? id;
}

/** @param {string} value */
export function labelOf(value) {
  return /^\d$/.test(value) ? `Level ${value}` : words(value || NO_VALUE);
}
