// Keeps what was typed into a form, for as long as the tab lives or until that form is saved.

import { all, on } from "./dom.js";
import { identity } from "./server.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {string} name */
const storageKey = (name) => `kept ${identity} ${location.pathname} ${name}`;

/** @param {string} name */
export const recall = (name) => JSON.parse(sessionStorage.getItem(storageKey(name)) ?? "null");

/** @param {string} name @param {unknown} value Nothing, to forget it. */
export function remember(name, value) {
  try {
    if (value) sessionStorage.setItem(storageKey(name), JSON.stringify(value));
    else sessionStorage.removeItem(storageKey(name));
  } catch (error) {
    console.warn("the browser's storage is full", error);
  }
}

/** @param {Field} field */
export function isUnchanged(field) {
  return field instanceof HTMLSelectElement
    ? field.selectedIndex ===
        Math.max(
          0,
          [...field.options].findIndex((it) => it.defaultSelected),
        )
    : field.value === field.defaultValue;
}

/**
 * A tick is an answer to what the page showed, so it is not kept. The row's mark is, since the text
 * was typed over the row as it stood then.
 * @param {HTMLFormElement} form
 */
function fieldsOf(form) {
  const typed = "textarea, select, input:not([type]), [type=date], [type=number], [data-mark]";
  return /** @type {Field[]} */ (all(typed, HTMLElement, form)).filter((field) => field.name);
}

/** @param {HTMLFormElement} form */
const nameOf = (form) => `${location.search} ${form.dataset.kept}`;

/** @param {HTMLFormElement} form */
function keep(form) {
  const fields = fieldsOf(form);
  const typed = fields.filter((field) => !isUnchanged(field));
  const kept = [...typed, ...fields.filter((field) => "mark" in field.dataset)];
  remember(nameOf(form), typed.length > 0 && kept.map(({ name, value }) => [name, value]));
}

/** @param {HTMLFormElement} form */
export const forget = (form) => remember(nameOf(form), null);

export function keepTyping() {
  for (const form of all("form[data-kept]", HTMLFormElement)) {
    const values = new Map(recall(nameOf(form)));
    if (values.size === 0) continue;
    for (const field of fieldsOf(form)) field.value = values.get(field.name) ?? field.value;
    form.toggleAttribute("data-touched", true);
    form.closest("details")?.toggleAttribute("open", true);
  }
  on("input", "form", HTMLFormElement, (form) => form.toggleAttribute("data-touched", true));
  on("input", "form[data-kept]", HTMLFormElement, keep);
}
