// Says how far the review is, and never lets a decision that was not saved pass in silence.

import { button, counted, make, one } from "../dom.js";
import { labelOf } from "./page.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Entry, Row } from "./types.js" */

const unsaved = one("#unsaved", HTMLElement);
let shownState = "";

/** @param {Outbox} outbox @param {Entry} entry */
function refused(outbox, entry) {
  const [first] = entry.edits;
  const rows = entry.edits.length === 1 ? first?.id : counted(entry.edits.length, "row");
  const what = first?.value === undefined ? "a note" : labelOf(first.value);
  return make(
    "p",
    { className: "notice bad" },
    make("strong", {}, `Not saved: ${rows}, ${what}. `),
    `${entry.refusal?.message} You wrote: “${first?.reason}”`,
    button(entry.refusal?.isWarning ? "Save all the same" : "Try again", () =>
      outbox.insist(entry),
    ),
    button("Discard", () => outbox.discard(entry)),
  );
}

/** @param {Outbox} outbox @param {string} outdated Why the rows may not be current. */
export function showSaving(outbox, outdated) {
  const { entries, waiting, obstacle } = outbox;
  const refusals = entries.filter((entry) => entry.refusal);
  one("#saving", HTMLElement).textContent =
    entries.length > 0 ? `${entries.length} not yet saved` : "All saved";
  const stalled =
    obstacle &&
    `${counted(waiting.length, "decision")} not saved yet. ${obstacle} They are kept in this browser, and sent as soon as that passes.`;
  const trouble = stalled || outdated;
  // Drawing the same again would repeat the alert, and take a button from under the pointer.
  const state = JSON.stringify([trouble, refusals.map(({ id }) => id)]);
  if (state === shownState) return;
  shownState = state;
  unsaved.replaceChildren(...refusals.map((entry) => refused(outbox, entry)));
  if (trouble) unsaved.prepend(make("p", { className: "notice bad" }, trouble));
}

/** @param {Row[]} rows @param {number} shown */
export function showTally(rows, shown) {
  const open = rows.filter((row) => !row.excluded);
  const reviewed = open.filter((row) => row.decision).length;
  const part = shown < rows.length ? ` · ${shown} shown` : "";
  one("#tally", HTMLElement).textContent = `${reviewed} of ${open.length} reviewed${part}`;
  Object.assign(one("#progress", HTMLProgressElement), { max: open.length || 1, value: reviewed });
}
