// What the server said about this page.

import { one, words } from "../dom.js";
import { NO_VALUE } from "./types.js";

const { dataset } = one("#review", HTMLElement);

export const artifact = dataset.artifact ?? "";
export const me = dataset.me ?? "";
export const mayEdit = "editable" in dataset;

/** @param {string} value */
export function labelOf(value) {
  return /^\d$/.test(value) ? `Level ${value}` : words(value || NO_VALUE);
}
