// Never lets a decision that was not saved pass in silence, on any page of its assessment.

import { button, counted, make, one } from "./dom.js";
import { agreeing, explained } from "./held.js";
import { outbox } from "./outbox.js";

/** @import { Entry } from "./outbox.js" */

const NAMES_SHOWN = 5;
let shownState = "";

/** @param {Entry[]} entries */
function named(entries) {
  const names = entries.map(
    ({ edits, label }) =>
      `${edits.length === 1 ? edits[0]?.id : counted(edits.length, "row")} (${label})`,
  );
  return names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
}

/** Entries that were refused alike get one answer. @param {Entry[]} entries */
function held(entries) {
  const refusal = entries[0]?.refusal;
  if (!refusal) return "";
  const insist = () => entries.forEach((entry) => outbox.insist(entry));
  const reasons = new Set(entries.map(({ edits }) => edits[0]?.reason).filter(Boolean));
  return make(
    "div",
    { className: "notice bad" },
    make("strong", {}, `Not saved: ${named(entries)}. `),
    ...explained(refusal),
    ...[...reasons].map((reason) => make("p", { className: "text" }, `You wrote: “${reason}”`)),
    make(
      "p",
      { className: "actions" },
      agreeing(refusal, insist) || button("Try again", insist),
      button("Discard mine", () => entries.forEach((entry) => outbox.discard(entry))),
    ),
  );
}

function stalled() {
  const { waiting, obstacle, redrafted } = outbox;
  const stuck = waiting.filter(({ artifact }) => obstacle || redrafted.has(artifact));
  if (stuck.length === 0) return "";
  const cause = obstacle || "A new draft is on its way.";
  return `${counted(stuck.length, "decision")} not saved yet. ${cause} Kept in this browser, and sent as soon as that passes: ${named(stuck)}.`;
}

function show() {
  const refused = outbox.entries.filter((entry) => entry.refusal);
  const trouble = stalled();
  // Drawing the same again would repeat the alert, and take a button from under the pointer.
  const state = JSON.stringify([trouble, refused.map(({ id }) => id)]);
  if (state === shownState) return;
  shownState = state;
  const alike = Map.groupBy(refused, ({ refusal }) => JSON.stringify(refusal));
  one("#unsaved", HTMLElement).replaceChildren(
    trouble && make("p", { className: "notice bad" }, trouble),
    ...[...alike.values()].map(held),
  );
}

export function sendUnsaved() {
  outbox.listeners.push(show);
  show();
  void outbox.send();
}
