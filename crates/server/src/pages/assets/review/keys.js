// The review page's keys. Most press the button that names them in `data-key`.

import { all, one } from "../dom.js";
import { notify } from "./standing.js";

/** @import { List } from "./list.js" */

/** @type {Record<string, number>} */
const STEPS = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** @param {string} selector */
const link = (selector) => all(`#detail ${selector} .reads`, HTMLElement)[0];

/** @type {Record<string, (list: List, act: (name: string) => void) => unknown>} The keys that have no button. */
const KEYS = {
  j: (list) => list.move(1),
  k: (list) => list.move(-1),
  h: (_, act) => act("previousQuote"),
  l: (_, act) => act("nextQuote"),
  arrowleft: (_, act) => act("previousQuote"),
  arrowright: (_, act) => act("nextQuote"),
  v: (_, act) => act("otherView"),
  o: () => (link("[aria-current]") ?? link(".quote") ?? link(".related"))?.click(),
  r: () => one("#reason", HTMLElement).focus(),
  "/": () => one("#filters [name=words]", HTMLElement).focus(),
};

/**
 * A key that is held down must not decide row after row unseen.
 * @param {HTMLElement} control @param {KeyboardEvent} event
 */
function press(control, event) {
  if (control.closest("[data-edits]") && !one("#locked", HTMLElement).hidden)
    notify("approved", "This is approved. To change it, first choose “Edit, and void them”.");
  if (!event.repeat && !control.closest("[hidden]")) control.click();
}

/** @param {number} direction */
function scrollRow(direction) {
  const panel = one("#detail", HTMLElement);
  panel.scrollBy(0, direction * 0.8 * panel.clientHeight);
}

/** @param {KeyboardEvent} event @param {List} list @param {(name: string) => void} act */
export function onKey(event, list, act) {
  const { key, target: focused } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (focused instanceof Element && focused.matches("input, select, textarea")) {
    const leaves = (key === "Enter" || key === "Escape") && focused.closest("#filters, #decide");
    if (!leaves) return;
    event.preventDefault();
    // An empty list takes no focus.
    if (focused instanceof HTMLElement) focused.blur();
    return list.element.focus({ preventScroll: true });
  }
  const letter = key.toLowerCase();
  const isAtRest = focused === list.element || focused === document.body;
  const steps = isAtRest ? STEPS[key] : undefined;
  const control = all("button[data-key]", HTMLElement).find((it) => it.dataset.key === letter);
  if (steps) list.move(steps);
  else if (key === " " && isAtRest) scrollRow(event.shiftKey ? -1 : 1);
  else if (control) press(control, event);
  else if (KEYS[letter]) KEYS[letter](list, act);
  else return;
  event.preventDefault();
}
