// A refused command, and the two refusals that a person may answer: a row that has changed since
// they saw it, and approvals that would be voided. Each is asked by itself, and names what is at stake.

import { button, counted, make } from "./dom.js";

/**
 * @typedef {object} Refusal As `pages/refusal.rs` words it.
 * @property {string} message
 * @property {{ row: string, seen: string, text: string }[]} clashes
 * @property {{ id: string, text: string }[]} voided
 * @property {{ row: string, text: string }[]} faults
 */

/**
 * @typedef {{ id: string, framework?: string, seen?: string, reason?: string } & Record<string, any>} Edit
 * A row of a `revise` command.
 */

/** @param {Edit} edit */
export const keyOf = ({ framework, id }) => (framework ? `${framework} ${id}` : id);

/** The edits, naming the decisions that they are to replace. @param {Edit[]} edits @param {Refusal["clashes"]} clashes */
export function overriding(edits, clashes) {
  const marks = new Map(clashes.map(({ row, seen }) => [row, seen]));
  return edits.map((edit) => ({ ...edit, seen: marks.get(keyOf(edit)) ?? edit.seen }));
}

/** @param {Refusal} refusal */
export function explained({ message, clashes, voided, faults }) {
  const lines = [...clashes, ...voided, ...faults].map(({ text }) =>
    make("li", { className: "text" }, text),
  );
  return [
    make("span", { className: "text" }, message),
    lines.length > 0 && make("ul", {}, ...lines),
  ];
}

/** The button that agrees, if there is something to agree to. @param {Refusal} refusal @param {() => void} agree */
export function agreeing({ clashes, voided }, agree) {
  if (clashes.length > 0) return button("Replace with mine", agree);
  return voided.length > 0 && button(`Void ${counted(voided.length, "approval")} and go on`, agree);
}
