// Concluding a requirement as its controls indicate.

import { counted } from "../dom.js";
import { ask } from "./ask.js";
import { othersDecision, ownReason } from "./decide.js";
import { labelOf } from "./page.js";
import { fallsShort } from "./terms.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Row } from "./types.js" */

/** @param {Row} row */
export const awaitsAdoption = (row) => Boolean(row.adoptable) && !row.decision;

/** What was said of the controls that fall short, since that becomes the finding. @param {Sheet} sheet @param {Row} row */
function shortfalls(sheet, row) {
  const controls = sheet.rows(row.related.map(({ id }) => id)).filter((it) => fallsShort(it.value));
  return controls.map((it) => `${it.title}: ${it.decision?.reason ?? it.rationale}`).join("\n");
}

/** @param {Sheet} sheet @param {Row} row @param {(label: string) => void} then */
export function adopt(sheet, row, then) {
  const [label, warning] = [labelOf(row.by_controls ?? ""), othersDecision(row)];
  const usual = shortfalls(sheet, row) || "Its controls cover it, and it is concluded as they are.";
  /** @param {{ reason?: string }} answer */
  const finish = ({ reason }) => {
    sheet.save(label, [[row, { adopt: true, reason }]]);
    then(label);
  };
  const reason = ownReason.value.trim() || usual;
  if (!row.decision) return finish({ reason });
  ask({ about: `adopt ${row.key}`, title: `${row.id}: ${label}`, reason, warning }, finish);
}

/** @param {Sheet} sheet */
export function adoptAll(sheet) {
  const rows = sheet.rows().filter(awaitsAdoption);
  const statuses = [...Map.groupBy(rows, (row) => row.by_controls ?? "")];
  const figures = statuses.map(([status, alike]) => `${labelOf(status)}: ${alike.length}.`);
  const question = {
    about: "adoption",
    title: `Conclude ${counted(rows.length, "requirement")} as the controls indicate`,
    label: "Why the controls cover them",
    warning: `${figures.join(" ")} It is recorded, and reported, as one decision in bulk.`,
  };
  ask(question, ({ reason }) => {
    /** @param {Row} row @returns {[Row, object]} */
    const change = (row) => [
      row,
      { adopt: true, reason: [shortfalls(sheet, row), reason].join("\n").trim() },
    ];
    sheet.save("Adopted", rows.map(change), true);
  });
}
