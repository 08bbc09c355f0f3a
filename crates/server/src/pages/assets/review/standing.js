// Says how far the review is, and what stands in its way.

import { all, counted, make, one } from "../dom.js";
import { outbox } from "../outbox.js";
import { awaitsAdoption } from "./adopt.js";
import { carries } from "./decide.js";
import { isInView } from "./filters.js";
import { mayEdit } from "./page.js";
import { isShifted, isStale } from "./terms.js";

/** @import { List } from "./list.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Row } from "./types.js" */

/** Shows the notice with this id, or hides it if there is nothing to say. @param {string} id @param {string | false} text */
export function notify(id, text) {
  const notice = one(`#${id}`, HTMLElement);
  const words = notice.querySelector("span") ?? notice;
  notice.hidden = !text;
  // The same words again would repeat an alert.
  if (text && words.textContent !== text) words.textContent = text;
}

/** @param {Sheet} sheet @param {List} list */
export function showStanding(sheet, list) {
  const rows = sheet.rows();
  const inView = rows.filter(isInView);
  const open = inView.filter((row) => !row.excluded);
  const reviewed = open.filter((row) => row.decision).length;
  /** Of both views. @param {(row: Row) => boolean} test */
  const count = (test) => rows.filter((row) => !row.excluded && test(row)).length;
  const [stale, shifted, carried] = [count(isStale), count(isShifted), count(carries)];
  const unsaved = outbox.entries.length;
  const tally = [
    `${reviewed} of ${open.length} reviewed`,
    stale > 0 && `${stale} stale`,
    shifted > 0 && `${shifted} of last year's with a changed basis`,
    list.keys.length !== inView.length && `${list.keys.length} shown`,
    list.marked.size > 0 && `${list.marked.size} marked`,
  ];
  one("#tally", HTMLElement).textContent = tally.filter(Boolean).join(" · ");
  one("#saving", HTMLElement).textContent = unsaved > 0 ? `${unsaved} not yet saved` : "All saved";
  Object.assign(one("#progress", HTMLProgressElement), { max: open.length || 1, value: reviewed });

  const isEditing = mayEdit && !sheet.isLocked;
  const isEmpty = !sheet.hasDraft && rows.length === 0;
  for (const control of all("[data-edits]", HTMLElement)) control.hidden = !isEditing;
  const adoptable = count(awaitsAdoption);
  Object.assign(one("[data-act=adoptAll]", HTMLElement), {
    hidden: !isEditing || adoptable === 0,
    textContent: `Adopt ${counted(adoptable, "indication")} in bulk`,
  });
  for (const part of all("#filters, .panes", HTMLElement)) part.hidden = isEmpty;
  one("#no-draft", HTMLElement).hidden = !isEmpty;
  one("#redrafting", HTMLElement).hidden = sheet.hasDraft || isEmpty;
  one("#locked", HTMLElement).hidden = !mayEdit || !sheet.isLocked;
  one("#locked ul", HTMLElement).replaceChildren(
    ...sheet.atStake.map(({ text }) => make("li", {}, text)),
  );
  notify(
    "carried",
    isEditing &&
      carried > 0 &&
      `${counted(carried, "earlier decision")} can be carried over, as nothing has changed under them.`,
  );
}
