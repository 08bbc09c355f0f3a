// A requirement's owner, and the controls that an assessor adds to it. Neither decides anything.

import { counted } from "../dom.js";
import { Dialog } from "./dialog.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Row } from "./types.js" */

const dialog = new Dialog("assign");

/** Several rows get only an owner. @param {Sheet} sheet @param {Row[]} rows @param {() => void} then */
export function assign(sheet, rows, then) {
  const row = rows.length === 1 ? rows[0] : undefined;
  const takesControls = row && !row.is_control;
  dialog.asks({ added_controls: takesControls, another: takesControls });
  const everyRow = sheet.rows();
  dialog.suggest("owner", [
    ...everyRow.map((it) => it.owner),
    ...everyRow.map((it) => it.guide?.owner),
  ]);
  const usual = row?.guide?.owner;
  dialog.field("owner").setAttribute("placeholder", usual ? `Usually: ${usual}` : "");
  const opening = {
    about: row?.key ?? "marked",
    title: row ? `${row.id} ${row.title}` : `The owner of ${counted(rows.length, "row")}`,
    values: { owner: row?.owner, added_controls: row?.added_controls },
  };
  dialog.open(opening, ({ owner, added_controls: listed, another }) => {
    const added = [listed, another].filter(Boolean).join(", ");
    const set = {
      owner: row && owner === (row.owner ?? "") ? undefined : owner,
      added_controls: takesControls && added !== (row.added_controls ?? "") ? added : undefined,
    };
    if (set.owner === undefined && set.added_controls === undefined) return;
    sheet.save(
      takesControls ? "Owner and controls" : "Owner",
      rows.map((it) => [it, set]),
    );
    then();
  });
}
