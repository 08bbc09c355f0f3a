// Saying which points a quote speaks of, and whether it is for its row or against it.

import { all, make, one } from "../dom.js";

/** @import { Citation, Row } from "./types.js" */
/** @typedef {Pick<Citation, "stance" | "points">} Marks */

const dialog = one("#marking", HTMLDialogElement);
const form = one("form", HTMLFormElement, dialog);
const stance = one("select", HTMLSelectElement, form);
/** @type {(marks: Marks) => void} */
let answer = () => {};

/** @param {Row} row @param {Citation} citation @param {(marks: Marks) => void} then */
export function askMarks({ id, points = [] }, citation, then) {
  const boxes = points.map((point, index) => {
    const checked = Boolean(citation.points?.includes(index + 1));
    const box = document.createElement("input");
    Object.assign(box, { type: "checkbox", value: String(index + 1), checked });
    return make("label", { className: "check" }, box, `${index + 1}. ${point}`);
  });
  one("h2", HTMLElement, form).textContent = `A quote for ${id}`;
  one("blockquote", HTMLElement, form).textContent = citation.text ?? citation.quote;
  one("fieldset div", HTMLElement, form).replaceChildren(...boxes);
  one("fieldset", HTMLElement, form).hidden = boxes.length === 0;
  stance.value = citation.stance ?? "supports";
  answer = then;
  dialog.showModal();
}

stance.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  form.requestSubmit(one("[value=save]", HTMLButtonElement, form));
});
form.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.matches("[value=save]")) return;
  const points = all("input:checked", HTMLInputElement, form).map(({ value }) => Number(value));
  answer({ stance: stance.value, points });
});

const citing = one("#citing", HTMLFormElement);
const point = one("[name=point]", HTMLSelectElement, citing);

/** The reader's choices for a passage that is cited there. @param {Row} [row] None, if nothing may be. */
export function offerMarks(row) {
  const options = (row?.points ?? []).map(
    (it, index) => new Option(`${index + 1}. ${it}`, String(index + 1)),
  );
  point.replaceChildren(new Option("None in particular", ""), ...options);
  point.closest("label")?.toggleAttribute("hidden", options.length === 0);
  citing.reset();
  citing.hidden = !row;
}

/** What is left alone is not sent, so that a quote which the row knows keeps its own. @returns {Marks} */
export function chosenMarks() {
  const { value } = one("[name=stance]", HTMLSelectElement, citing);
  return {
    ...(value === "against" && { stance: value }),
    ...(point.value && { points: [Number(point.value)] }),
  };
}
