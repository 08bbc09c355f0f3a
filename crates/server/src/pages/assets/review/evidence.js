// Adding notes and quotes to a finding, and taking them back.

import { ask } from "./ask.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Citation, Row } from "./types.js" */

/** @param {Sheet} sheet @param {Row} row */
export function addNote(sheet, row) {
  const question = {
    title: `A note on ${row.id}`,
    label: "What you heard or saw, and from which role",
  };
  ask(question, ({ reason }) => sheet.save("A note", [[row, { reason }]]));
}

/** @param {Sheet} sheet @param {Row} row @param {number} index */
export function dropNote(sheet, row, index) {
  sheet.save("A note taken back", [
    [row, { drop_notes: [row.notes?.[index]?.revision], reason: "Taken back." }],
  ]);
}

/** @param {Citation} citation */
const naming = ({ document_id, document, quote, place }) => ({
  document_id,
  document,
  quote,
  place,
});

/** @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function addQuote(sheet, row, citation) {
  if (citation) sheet.save("A quote", [[row, { citations: [naming(citation)] }]]);
}

/** @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function dropQuote(sheet, row, citation) {
  if (citation)
    sheet.save("A quote taken out", [
      [row, { drop_citations: [naming(citation)], reason: "Taken out." }],
    ]);
}
