// What the server said about this page.

import { all, one, words } from "../dom.js";
import { NO_VALUE } from "./types.js";

const { dataset } = one("#review", HTMLElement);

export const artifact = dataset.artifact ?? "";
/** The field that a key decides, such as `status`. */
export const field = dataset.field ?? "";
export const me = dataset.me ?? "";
export const mayEdit = "editable" in dataset;

/** Their names, without the list of categories that SOC 2's ends in. */
const frameworks = new Map(
  all("#review data", HTMLDataElement).map((it) => [
    it.value,
    it.textContent.replace(/ \(.*, .*\)$/, ""),
  ]),
);

/** @param {string} [id] */
export function frameworkName(id) {
  return frameworks.get(id ?? "") ?? id;
}

export const hasManyFrameworks = frameworks.size > 1;

const LABELS = new Map([
  ["major", "Major nonconformity"],
  ["minor", "Minor nonconformity"],
  ["stub", "Only a stub or an unfilled template"],
]);

/** @param {string} value */
export function labelOf(value) {
  return /^\d$/.test(value) ? `Level ${value}` : (LABELS.get(value) ?? words(value || NO_VALUE));
}
