// From a key to an edit: when one key is enough, and when the reviewer must say why.

import { all, counted, on, one } from "../dom.js";
import { ask } from "./ask.js";
import { artifact, labelOf, me } from "./page.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Citation, Edit, Row } from "./types.js" */

export const ownReason = one("#reason", HTMLInputElement);
export const [target] = all("#target", HTMLSelectElement);

/** @param {HTMLInputElement} standard */
const storageKey = (standard) => `reason ${me} ${artifact} ${standard.dataset.standard}`;

for (const standard of all("[data-standard]", HTMLInputElement)) {
  standard.value = localStorage.getItem(storageKey(standard)) ?? standard.value;
}
on("input", "[data-standard]", HTMLInputElement, (it) =>
  localStorage.setItem(storageKey(it), it.value),
);

/** @param {Row} row */
const naming = ({ key, id, framework }) => ({ key, id, framework });

/** Empty where only the reviewer can say why. @param {Row} row @param {string} value */
function standardReason(row, value) {
  const standing = row.decision ? row.value : row.proposed;
  const isOverride = standing !== null && standing !== value;
  const restsOnEvidence = one(`[data-choice="${value}"]`, HTMLElement).matches(
    "[data-rests-on-evidence]",
  );
  if (isOverride || (restsOnEvidence && row.citations.length + row.notes.length === 0)) return "";
  if (row.decision) return row.decision.reason;
  // A reason becomes the justification, and the agent's says more than a standard one.
  if (artifact === "soa") return row.rationale;
  return one(`[data-standard="${value}"]`, HTMLInputElement).value.trim();
}

/** @param {Row} row */
function othersDecision({ decision, value }) {
  if (!decision || decision.by === me) return "";
  return `${decision.by} has decided this row: ${labelOf(value)}, “${decision.reason}”. Yours would replace that.`;
}

/**
 * The earlier assessment's decision, or else the agent's judgement.
 * @param {Row} row
 * @returns {{ value: string, reason: string, provider?: string } | null}
 */
export function proposal({ previous, proposed, rationale, decision, provider }) {
  if (decision) return null;
  if (previous)
    return {
      value: previous.value,
      reason: previous.reason,
      provider: previous.provider ?? undefined,
    };
  if (proposed === null) return null;
  return {
    value: proposed,
    reason: rationale || "The agent's proposal stands.",
    provider: provider ?? undefined,
  };
}

/**
 * @param {Sheet} sheet @param {Row} row
 * @param {{ value: string, reason?: string, provider?: string }} choice
 * @param {() => void} then
 */
export function decide(sheet, row, { value, reason: proposed, provider }, then) {
  const save = sheet.begin();
  const aim = target && Number(target.value) !== row.target ? Number(target.value) : undefined;
  /** @param {{ reason: string, provider?: string }} answer */
  const finish = (answer) => {
    ownReason.value = "";
    save([{ ...naming(row), ...answer, value, target: aim }]);
    then();
  };
  const reason = ownReason.value.trim() || proposed || standardReason(row, value);
  const warning = othersDecision(row);
  if (reason && !warning && (value !== "inherited" || provider))
    return finish({ reason, provider });
  ask(
    {
      title: `${row.id}: ${labelOf(value)}`,
      value,
      reason: warning ? ownReason.value : reason,
      warning,
    },
    finish,
  );
}

/** An earlier decision whose ground has changed needs a look of its own. @param {Row} row */
function safeProposal(row) {
  return row.previous?.control_changed || row.previous?.documents_changed ? null : proposal(row);
}

/** @param {Sheet} sheet @param {Row[]} rows @param {string} which @param {() => void} then */
export function decideInBulk(sheet, rows, which, then) {
  const save = sheet.begin();
  const decided = rows.filter((row) => row.decision).length;
  const proposed = rows.filter(safeProposal).length;
  const warning = [
    "It is recorded, and reported, as one decision in bulk.",
    proposed > 0 && `There is a proposal to accept for ${counted(proposed, "row")}.`,
    decided > 0 && `It replaces ${counted(decided, "decision")}.`,
  ];
  const title = `Decide ${counted(rows.length, "row")} ${which}`;
  ask(
    {
      title,
      chooses: true,
      mustChoose: proposed === 0,
      warning: warning.filter(Boolean).join(" "),
    },
    (answer) => {
      /** @param {Row} row @returns {Edit[]} */
      const edit = (row) => {
        if (answer.value) return [{ ...naming(row), ...answer }];
        const accepted = safeProposal(row);
        return accepted
          ? [{ ...naming(row), ...accepted, reason: `${accepted.reason} (${answer.reason})` }]
          : [];
      };
      save(rows.flatMap(edit), true);
      then();
    },
  );
}

/** @param {Sheet} sheet @param {Row} row */
export function addNote(sheet, row) {
  const question = {
    title: `A note on ${row.id}`,
    label: "What you heard or saw, and from which role",
  };
  ask(question, ({ reason }) => sheet.begin()([{ ...naming(row), reason }]));
}

/** @param {Sheet} sheet @param {Row} row @param {Citation} citation */
export function addCitation(sheet, row, citation) {
  sheet.begin()([
    { ...naming(row), reason: "Cited a passage that search missed.", citations: [citation] },
  ]);
}
