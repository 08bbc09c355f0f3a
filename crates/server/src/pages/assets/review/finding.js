// The dialog in which a row is concluded in full, and a shortfall becomes a finding.

import { on, one } from "../dom.js";
import { Dialog } from "./dialog.js";
import { labelOf } from "./page.js";
import {
  OUTCOMES,
  fallsShort,
  hasSides,
  isBarred,
  isSatisfied,
  openSuggestion,
  usualGrade,
} from "./terms.js";

/** @import { Values } from "./dialog.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Row } from "./types.js" */

const dialog = new Dialog("finding");
const [status, design, operation] = [
  dialog.field("status"),
  dialog.field("design"),
  dialog.field("operation"),
];
const [grade, action] = [dialog.field("grade"), dialog.field("corrective_action")];
const APART = ["root_cause", "corrective_action"];

/** The status that design and operation come to, once they say enough. */
function bySides() {
  const worse = OUTCOMES.find((it) => it === design.value || it === operation.value);
  if (worse === "met" && operation.value === "not_evidenced") return operation.value;
  return fallsShort(worse) || (design.value && operation.value) ? worse : undefined;
}

/** @param {Row} row @param {string} [changed] */
function alignSides(row, changed) {
  if (!hasSides(row)) return;
  if (changed === "design" || changed === "operation") status.value = bySides() ?? status.value;
  else if (changed && changed !== "status") return;
  else if (status.value === "met") design.value = operation.value = "met";
  else if (isSatisfied(status.value) || (bySides() ?? status.value) !== status.value) {
    design.value = operation.value = "";
  }
}

/** Asks for what the conclusion needs as it now stands. @param {Row} row @param {string} [changed] */
function adapt(row, changed) {
  alignSides(row, changed);
  const { value } = status;
  const usual = usualGrade(row, value);
  for (const option of grade.querySelectorAll("option")) {
    if (!option.value) option.text = usual ? `${labelOf(usual)} (the default)` : "No finding";
    else option.hidden = option.disabled = !usual && option.value !== "observation";
    if (option.disabled && option.selected) grade.value = "";
  }
  const isFinding = usual || (isSatisfied(value) && grade.value);
  const sides = hasSides(row) && (OUTCOMES.includes(value) || operation.value === "not_evidenced");
  design.required = operation.required = value === "met";
  dialog.asks({
    design: sides,
    operation: sides,
    provider: value === "inherited",
    documented: row.required,
    grade: usual || isSatisfied(value),
    root_cause: isFinding,
    corrective_action: isFinding,
  });
  const found = labelOf(row.required?.status ?? "");
  one("option", HTMLOptionElement, dialog.field("documented")).text = isSatisfied(value)
    ? "Found, since the clause is met"
    : `As search has it: ${found.toLowerCase()}`;
  one("#finding-label", HTMLElement).textContent = isFinding
    ? "Statement of the finding"
    : "Reason";
  one("#remedy", HTMLElement).hidden = !isFinding || !row.guide?.remedy || action.value !== "";
}

/** The row's fields as the dialog names them. @param {Row} row @returns {Values} */
function valuesOf(row) {
  const { value, decision, provider, documented, root_cause, corrective_action } = row;
  const concluded = { status: decision && value, reason: decision?.reason, grade: row.grade };
  const sides = { design: row.design, operation: row.operation };
  return { ...concluded, ...sides, provider, documented, root_cause, corrective_action };
}

/** A cause or an action alone leaves the conclusion with whoever made it. @param {Row} row @param {Values} answer */
function editOf(row, answer) {
  const before = valuesOf(row);
  if (hasSides(row)) answer = { design: "", operation: "", ...answer };
  const changed = Object.keys(answer).filter((name) => answer[name] !== (before[name] ?? ""));
  const concludes = changed.some((name) => !APART.includes(name));
  const isSent = (/** @type {string} */ name) =>
    changed.includes(name) || (concludes && !APART.includes(name) && answer[name]);
  return Object.fromEntries(Object.entries(answer).filter(([name]) => isSent(name)));
}

/**
 * @param {Sheet} sheet @param {Row} row
 * @param {{ value?: string, reason?: string, warning?: string, focus?: string }} start
 * @param {(label: string) => void} then
 */
export function conclude(sheet, row, { value, reason, warning, focus }, then) {
  const values = valuesOf(row);
  const keepsItsWords =
    !value || value === row.value || (fallsShort(value) && fallsShort(row.value));
  const suggestion = row.requoted ? undefined : openSuggestion(row);
  const offered = fallsShort(value) && suggestion?.status === value ? suggestion?.reason : "";
  values.reason = reason || (keepsItsWords && values.reason) || offered;
  for (const option of status.querySelectorAll("option")) {
    option.hidden = option.disabled = isBarred(row, option.value);
  }
  one("#finding-required", HTMLElement).textContent = row.required?.name ?? "Required information";
  action.setAttribute("placeholder", row.guide?.remedy ?? "");
  dialog.suggest(
    "root_cause",
    sheet.rows().map((it) => it.root_cause),
  );
  const first = hasSides(row) && fallsShort(value) ? "design" : "reason";
  const opening = {
    about: row.key,
    title: `${row.id} ${row.title}`,
    warning,
    values,
    chosen: value ? { status: value } : {},
    adapt: (/** @type {string | undefined} */ changed) => adapt(row, changed),
    focus: focus ?? (value || row.decision ? first : "status"),
  };
  dialog.open(opening, (answer) => {
    const [label, edit] = [labelOf(status.value), editOf(row, answer)];
    if (Object.keys(edit).length > 0) sheet.save(label, [[row, edit]]);
    then(label);
  });
  // Enter takes the suggested statement, and typing replaces it.
  const statement = one("[name=reason]", HTMLTextAreaElement, dialog.element);
  if (offered && statement.value === offered) statement.setSelectionRange(0, offered.length);
}

on("click", "#remedy button", HTMLElement, () => {
  action.focus();
  dialog.type("corrective_action", action.getAttribute("placeholder") ?? "");
});
