// From a key to an edit: when one key is enough, and when the reviewer must say why.

import { all, counted, on, one } from "../dom.js";
import { ONLY_TARGET, ask } from "./ask.js";
import { conclude } from "./finding.js";
import { artifact, field, labelOf, me } from "./page.js";
import {
  OUTCOMES,
  fallsShort,
  hasSides,
  isAgainst,
  isBarred,
  isRequirement,
  openSuggestion,
  repeatsProposal,
} from "./terms.js";

/** @import { Answer } from "./ask.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Row } from "./types.js" */

const IDS_SHOWN = 12;

export const ownReason = one("#reason", HTMLInputElement);

/** @param {HTMLInputElement} standard */
const storageKey = (standard) => `reason ${me} ${artifact} ${standard.dataset.standard}`;

for (const standard of all("[data-standard]", HTMLInputElement)) {
  standard.value = localStorage.getItem(storageKey(standard)) ?? standard.value;
}
on("input", "[data-standard]", HTMLInputElement, (it) =>
  localStorage.setItem(storageKey(it), it.value),
);

/** An answer as the fields of an edit. @param {Row} row @param {Answer} answer */
function fields(row, { value, ...rest }) {
  if (value === ONLY_TARGET) return rest;
  const side = value === "met" ? value : "";
  const sides = hasSides(row) && { design: side, operation: side };
  return { ...rest, ...sides, [field]: /^\d$/.test(value) ? Number(value) : value };
}

/** @param {Answer} answer */
const labelled = ({ value, target }) =>
  value === ONLY_TARGET ? `Target ${target}` : labelOf(value);

/** Empty where only the reviewer can say why. @param {Row} row @param {string} value */
function standardReason(row, value) {
  const { decision } = row;
  const standing = decision ? row.value : row.proposed;
  const isOverride = standing !== undefined && standing !== value;
  const restsOnEvidence = one(`[data-choice="${value}"]`, HTMLElement).matches(
    "[data-rests-on-evidence]",
  );
  const grounds = row.citations?.filter(
    (it) => !it.came_up && (fallsShort(value) || !isAgainst(it)),
  );
  if (isOverride || (restsOnEvidence && !grounds?.length && !row.notes?.length)) return "";
  if (decision) return decision.reason;
  if (value === "met" && row.required && row.required.status !== "found") return "";
  // A reason becomes the justification, and the agent's says more than a standard one.
  if (artifact === "soa") return row.rationale ?? "";
  return one(`[data-standard="${value}"]`, HTMLInputElement).value.trim();
}

/** @param {Row} row */
export function othersDecision({ decision, value }) {
  if (!decision || decision.by === me) return "";
  return `${decision.by} has decided this row: ${labelOf(value)}, “${decision.reason}”. Yours would replace that.`;
}

/** The value that accepting would give: the previous decision's, or else the agent's. @param {Row} row */
export function acceptable({ decision, previous, proposed, value }) {
  if (decision) return undefined;
  return previous ? String(previous.value ?? value) : proposed;
}

/** One row at a time, and never in bulk. An earlier decision comes first. @param {Row} row */
export const suggestionToAccept = (row) => (row.previous ? undefined : openSuggestion(row));

/** What the key that accepts would do on this row, if anything. @param {Row} row */
export function acceptanceLabel(row) {
  if (suggestionToAccept(row) && !repeatsProposal(row)) return "Accept the suggestion";
  if (acceptable(row) === undefined) return undefined;
  return row.previous ? "Confirm the decision" : "Accept the proposal";
}

/** Whether it has an earlier decision under which nothing has changed. @param {Row} row */
export const carries = (row) => Boolean(row.previous) && !row.stale && !row.decision;

/** @param {Row} row @param {string} reason The reviewer's own, if they gave one. */
function acceptance(row, reason) {
  const { previous, proposed = "", rationale, provider } = row;
  if (previous) return { confirm: true, reason: reason || undefined };
  const standard = rationale || "The agent's proposal stands.";
  return fields(row, {
    value: proposed,
    reason: reason ? `${standard} (${reason})` : standard,
    provider,
  });
}

/** @param {Sheet} sheet @param {Row} row @param {(label: string) => void} then */
export function accept(sheet, row, then) {
  const [status, reason] = [suggestionToAccept(row)?.status, ownReason.value.trim()];
  const label = labelOf(status ?? acceptable(row) ?? "");
  // With the status that was seen, so that the server accepts no other.
  const edit = status
    ? { accept: true, status, reason: reason || undefined }
    : acceptance(row, reason);
  sheet.save(label, [[row, edit]]);
  then(label);
}

/** @param {Sheet} sheet @param {Row} row @param {string} value @param {(label: string) => void} then */
export function decide(sheet, row, value, then) {
  /** @param {Answer} answer */
  const finish = (answer) => {
    sheet.save(labelled(answer), [[row, fields(row, answer)]]);
    then(labelled(answer));
  };
  const isTarget = value === ONLY_TARGET;
  const reason = ownReason.value.trim() || (isTarget ? "" : standardReason(row, value));
  const warning = isTarget ? "" : othersDecision(row);
  // A shortfall's reason is printed as the finding, so no standard one will do.
  const needsStatement =
    isRequirement(row) && fallsShort(value) && (warning || !ownReason.value.trim());
  if (needsStatement || (hasSides(row) && OUTCOMES.includes(value))) {
    const start = {
      value,
      reason: warning || fallsShort(value) ? ownReason.value : reason,
      warning,
    };
    return conclude(sheet, row, start, then);
  }
  if (reason && !warning && !isTarget && value !== "inherited") return finish({ value, reason });
  const title = `${row.id}: ${labelOf(value)}`;
  ask(
    {
      about: `${value} ${row.key}`,
      title,
      value,
      reason: warning ? ownReason.value : reason,
      warning,
    },
    finish,
  );
}

/** @param {Sheet} sheet @param {Row} row @param {(label: string) => void} then */
export function withdraw(sheet, row, then) {
  /** @param {{ reason?: string }} answer */
  const finish = ({ reason }) => {
    sheet.save("Taken back", [[row, { withdraw: true, reason }]]);
    then("Taken back");
  };
  const { by, reason } = row.decision ?? row.previous ?? {};
  if (by === me) return finish({ reason: ownReason.value.trim() || "Taken back." });
  const warning = `${by} decided this row: “${reason}”. It would be unreviewed again.`;
  const title = `${row.id}: take the decision back`;
  ask({ about: `withdraw ${row.key}`, title, reason: ownReason.value, warning }, finish);
}

/** A decision whose ground has changed needs a look of its own. @param {Row} row */
const isSafeToAccept = (row) => acceptable(row) !== undefined && !row.stale;

/** @param {Sheet} sheet @param {Row[]} rows @param {string} which @param {() => void} then */
export function decideInBulk(sheet, rows, which, then) {
  const decided = rows.filter((row) => row.decision);
  const stale = rows.filter((row) => row.stale).length;
  const clauses = artifact === "maturity" ? 0 : rows.filter((row) => row.mandatory).length;
  const safe = rows.filter(isSafeToAccept);
  const deciders = [...new Set(decided.map(({ decision }) => decision?.by))].join(", ");
  const warning = [
    rows.length <= IDS_SHOWN && `${rows.map(({ id }) => id).join(", ")}.`,
    "It is recorded, and reported, as one decision in bulk.",
    safe.length > 0 && `There is a proposal to accept for ${counted(safe.length, "row")}.`,
    stale > 0 && `Accepting leaves out ${counted(stale, "decision")} whose basis has changed.`,
    clauses > 0 &&
      clauses < rows.length &&
      `“Not applicable” leaves out ${counted(clauses, "mandatory clause")}.`,
    rows.some(hasSides) && "“Met” concludes both design and operation.",
    decided.length > 0 && `It replaces ${counted(decided.length, "decision")} by ${deciders}.`,
  ];
  const question = {
    title: `Decide ${counted(rows.length, "row")} ${which}`,
    about: "bulk",
    barred: clauses === rows.length ? "not_applicable" : undefined,
    chooses: true,
    mustChoose: safe.length === 0,
    warning: warning.filter(Boolean).join(" "),
  };
  ask(question, (answer) => {
    const { value, reason = "", target } = answer;
    /** @param {Row} row @returns {[Row, object][]} */
    const change = (row) => {
      if (value) return isBarred(row, value) ? [] : [[row, fields(row, answer)]];
      if (isSafeToAccept(row)) return [[row, { ...acceptance(row, reason), target }]];
      return target === undefined ? [] : [[row, { target }]];
    };
    sheet.save(value ? labelled(answer) : "Accepted", rows.flatMap(change), true);
    then();
  });
}

/** Confirms the earlier assessment's decisions under which nothing has changed. @param {Sheet} sheet @param {string} reason */
export function carryOver(sheet, reason) {
  const rows = sheet.rows().filter(carries);
  sheet.save(
    "Confirmed",
    rows.map((row) => [row, acceptance(row, reason)]),
    true,
  );
}
