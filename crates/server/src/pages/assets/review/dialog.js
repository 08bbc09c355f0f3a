// A form in a dialog. What is typed into it is kept, across a reload too, until Save or Cancel.

import { all, make, one } from "../dom.js";
import { recall, remember } from "../kept.js";

/** @import { Field } from "../kept.js" */
/** @typedef {Record<string, string | undefined>} Values By the name of their field. */

export class Dialog {
  element;
  #form;
  /** @type {Field[]} */
  #fields;
  #name = "";
  /** @type {Values} */
  #typed = {};
  /** @type {(changed?: string) => void} */
  #adapt = () => {};
  /** @type {(values: Values) => void} */
  #then = () => {};

  /** @param {string} id */
  constructor(id) {
    this.element = one(`#${id}`, HTMLDialogElement);
    const form = (this.#form = one("form", HTMLFormElement, this.element));
    this.#fields = /** @type {Field[]} */ (all("[name]", HTMLElement, form));
    form.addEventListener("input", ({ target }) => {
      const field = this.#fields.find((it) => it === target);
      if (field) this.type(field.name, field.value);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      if (!(event.target instanceof Element && event.target.matches("textarea, select"))) return;
      event.preventDefault();
      form.requestSubmit(one("[value=save]", HTMLButtonElement, form));
    });
    // On `submit` and not on `close`, which comes later than a quick reviewer's next key.
    form.addEventListener("submit", (event) => {
      if (!event.submitter?.matches("[value=save]")) return remember(this.#name, null);
      event.preventDefault();
      for (const field of this.#fields) field.value = field.value.trim();
      if (!form.reportValidity()) return;
      this.element.close();
      const given = this.#fields.filter((field) => !field.disabled);
      this.#then(Object.fromEntries(given.map(({ name, value }) => [name, value])));
      remember(this.#name, null);
    });
  }

  /** @param {string} name */
  field(name) {
    return /** @type {Field} */ (one(`[name=${name}]`, HTMLElement, this.#form));
  }

  /** Sets a field as if the reviewer had typed it. @param {string} name @param {string} value */
  type(name, value) {
    if (this.field(name).value !== value) this.field(name).value = value;
    this.#typed[name] = value;
    remember(this.#name, this.#typed);
    this.#adapt(name);
  }

  /** Only these are shown, and only they are answered. @param {Record<string, unknown>} wanted */
  asks(wanted) {
    for (const field of this.#fields.filter(({ name }) => name in wanted)) {
      field.disabled = !wanted[field.name];
      field.closest("label")?.toggleAttribute("hidden", field.disabled);
    }
  }

  /** Words that a field offers. @param {string} name @param {(string | undefined)[]} values */
  suggest(name, values) {
    const options = [...new Set(values.filter(Boolean))].map((value) => make("option", { value }));
    one(`[name=${name}]`, HTMLInputElement, this.#form).list?.replaceChildren(...options);
  }

  /**
   * @param {object} opening
   * @param {string} opening.about What the typed text belongs to.
   * @param {string} opening.title
   * @param {string} [opening.warning]
   * @param {Values} opening.values
   * @param {Values} [opening.chosen] What the key said, which outranks what was typed before.
   * @param {(changed?: string) => void} [opening.adapt] Hears the opening, and each field that changes.
   * @param {string} [opening.focus]
   * @param {(values: Values) => void} then Not called if the person cancels.
   */
  open({ about, title, warning, values, chosen, adapt = () => {}, focus }, then) {
    [this.#name, this.#adapt, this.#then] = [`${this.element.id} ${about}`, adapt, then];
    this.#typed = recall(this.#name) ?? {};
    const shown = { ...values, ...this.#typed, ...chosen };
    for (const field of this.#fields) field.value = shown[field.name] ?? "";
    one("h2", HTMLElement, this.element).textContent = title;
    for (const notice of all(".notice", HTMLElement, this.element)) {
      Object.assign(notice, { textContent: warning, hidden: !warning });
    }
    adapt();
    this.element.showModal();
    if (focus) this.field(focus).focus();
  }
}
