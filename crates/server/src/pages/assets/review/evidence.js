// Adding notes, fieldwork and quotes to a finding, and taking them back.

import { ask } from "./ask.js";
import { Dialog } from "./dialog.js";
import { askMarks } from "./marks.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Citation, Row } from "./types.js" */

/** @param {Sheet} sheet @param {Row} row */
export function addNote(sheet, row) {
  const question = {
    about: `note ${row.key}`,
    title: `A note on ${row.id}`,
    label: "What you heard or saw, and from which role",
  };
  ask(question, ({ reason }) => sheet.save("A note", [[row, { reason }]]));
}

const fieldwork = new Dialog("fieldwork");
/** @type {Record<string, string | undefined>} One interview or test often bears on several rows. */
let lastWork = { method: "interview" };

function adaptFieldwork() {
  const [method, sample] = [fieldwork.field("method").value, fieldwork.field("sample")];
  fieldwork.field("with").required = method === "interview";
  fieldwork.asks({ sample: method !== "interview", exceptions: method !== "interview" });
  sample.required = Number(fieldwork.field("exceptions").value) > 0;
  fieldwork.field("exceptions").setAttribute("max", sample.value);
}

/** @param {Sheet} sheet @param {Row} row */
export function addFieldwork(sheet, row) {
  const today = new Date().toLocaleDateString("sv");
  fieldwork.field("date").setAttribute("max", today);
  const notes = sheet.rows().flatMap((it) => it.notes ?? []);
  fieldwork.suggest(
    "with",
    notes.map((it) => it.fieldwork?.with),
  );
  const values = { date: today, ...lastWork };
  const opening = {
    about: row.key,
    title: `Fieldwork on ${row.id}`,
    values,
    adapt: adaptFieldwork,
  };
  fieldwork.open(opening, ({ reason, sample, exceptions, ...work }) => {
    lastWork = work;
    const counts = sample && {
      sample: Number(sample),
      exceptions: exceptions ? Number(exceptions) : undefined,
    };
    sheet.save("Fieldwork", [[row, { reason, fieldwork: { ...work, ...counts } }]]);
  });
}

/** @param {Sheet} sheet @param {Row} row @param {number} index */
export function dropNote(sheet, row, index) {
  sheet.save("A note taken back", [
    [row, { drop_notes: [row.notes?.[index]?.revision], reason: "Taken back." }],
  ]);
}

/** @param {Citation} citation */
const naming = ({ document_id, document, quote, place, stance, points }) => ({
  document_id,
  document,
  quote,
  place,
  ...(stance && { stance }),
  ...(points && { points }),
});

/** @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function addQuote(sheet, row, citation) {
  if (citation) sheet.save("A quote", [[row, { citations: [naming(citation)] }]]);
}

/** @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function keepQuote(sheet, row, citation) {
  if (citation?.came_up) addQuote(sheet, row, citation);
  else if (citation && !citation.by)
    sheet.save("A quote kept", [[row, { keep_citations: [naming(citation)] }]]);
}

/** Takes it out and cites it anew, in one edit. @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function correctQuote(sheet, row, citation) {
  if (!citation) return;
  askMarks(row, citation, (marks) => {
    const [old, corrected] = [naming(citation), naming({ ...citation, ...marks })];
    sheet.save("A quote corrected", [[row, { drop_citations: [old], citations: [corrected] }]]);
  });
}

/** @param {Sheet} sheet @param {Row} row @param {Citation} [citation] */
export function dropQuote(sheet, row, citation) {
  if (citation) sheet.save("A quote dropped", [[row, { drop_citations: [naming(citation)] }]]);
}
