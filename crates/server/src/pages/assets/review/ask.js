// The dialog that asks for a reason, and for whatever else a decision needs.

import { all, one } from "../dom.js";

/** In place of a level. */
export const ONLY_TARGET = "target";

const dialog = one("#ask", HTMLDialogElement);
const form = one("form", HTMLFormElement, dialog);
const choice = one("[name=value]", HTMLSelectElement, form);
const provider = one("[name=provider]", HTMLInputElement, form);
const reason = one("[name=reason]", HTMLTextAreaElement, form);

const [target] = all("[name=target]", HTMLSelectElement, form);

/** @typedef {{ value: string, reason: string, provider?: string, target?: number }} Answer */

/** @type {((answer: Answer) => void) | undefined} */
let answered;

function askForWhatIsNeeded() {
  if (target) target.required = choice.value === ONLY_TARGET;
  provider.disabled = one("#ask-provider", HTMLElement).hidden = choice.value !== "inherited";
}

choice.addEventListener("change", askForWhatIsNeeded);
reason.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit(one("[value=save]", HTMLButtonElement, form));
});
// On `submit` and not on `close`, which comes later than a quick reviewer's next key.
form.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[value=save]")) return;
  reason.value = reason.value.trim();
  event.preventDefault();
  if (!form.reportValidity()) return;
  dialog.close();
  answered?.({
    value: choice.value,
    reason: reason.value,
    provider: provider.disabled ? undefined : provider.value.trim(),
    target: target?.value ? Number(target.value) : undefined,
  });
});

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} [question.warning]
 * @param {string} [question.label]
 * @param {string} [question.value]
 * @param {string} [question.reason]
 * @param {boolean} [question.chooses] Whether the person also picks the value.
 * @param {boolean} [question.mustChoose] There are no proposals to accept instead.
 * @param {NonNullable<typeof answered>} then Not called if the person cancels.
 */
export function ask(question, then) {
  form.reset();
  one("#ask-title", HTMLElement).textContent = question.title;
  one("#ask-label", HTMLElement).textContent = question.label ?? "Reason";
  one("#ask-value", HTMLElement).hidden = !question.chooses;
  target
    ?.closest("label")
    ?.toggleAttribute("hidden", !question.chooses && question.value !== ONLY_TARGET);
  Object.assign(one("#ask-why", HTMLElement), {
    textContent: question.warning,
    hidden: !question.warning,
  });
  choice.required = question.mustChoose ?? false;
  one("option", HTMLOptionElement, choice).text = choice.required
    ? "Choose…"
    : "Accept each row's proposal";
  choice.value = question.value ?? "";
  reason.value = question.reason ?? "";
  askForWhatIsNeeded();
  answered = then;
  dialog.showModal();
}
