// The dialog that asks for a reason, and for whatever else a decision needs.

import { one } from "../dom.js";
import { Dialog } from "./dialog.js";
import { artifact } from "./page.js";

/** In place of a level. */
export const ONLY_TARGET = "target";

const dialog = new Dialog("ask");
const choice = dialog.field("value");

/** @typedef {{ value: string, reason?: string, provider?: string, target?: number }} Answer */

/**
 * @param {object} question
 * @param {string} question.about What is asked about which rows, so that typed text finds its way back.
 * @param {string} question.title
 * @param {string} [question.warning]
 * @param {string} [question.label]
 * @param {string} [question.value]
 * @param {string} [question.reason]
 * @param {boolean} [question.chooses] Whether the person also picks the value.
 * @param {boolean} [question.mustChoose] There are no proposals to accept instead.
 * @param {string} [question.barred] A value that none of the rows can have.
 * @param {(answer: Answer) => void} then Not called if the person cancels.
 */
export function ask({ value, reason, chooses, ...question }, then) {
  one("#ask-label", HTMLElement).textContent = question.label ?? "Reason";
  choice.required = question.mustChoose ?? false;
  for (const option of choice.querySelectorAll("option")) {
    option.hidden = option.disabled = option.value === question.barred;
    if (!option.value) option.text = choice.required ? "Choose…" : "Accept each row's proposal";
  }
  const adapt = () => {
    const isTarget = choice.value === ONLY_TARGET;
    const provider = choice.value === "inherited";
    dialog.asks({ value: chooses, target: chooses || isTarget, provider, reason: !isTarget });
    if (artifact === "maturity") dialog.field("target").required = isTarget;
  };
  dialog.open({ ...question, values: { value, reason }, adapt }, (answer) =>
    then({
      ...answer,
      value: choice.value,
      target: answer.target ? Number(answer.target) : undefined,
    }),
  );
}
