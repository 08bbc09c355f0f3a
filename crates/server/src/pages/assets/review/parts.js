// The small pieces of which a row's detail is made.

import { make } from "../dom.js";
import { base } from "../server.js";
import { labelOf } from "./page.js";

/** @import { Child } from "../dom.js" */
/** @import { Decision } from "./types.js" */

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "UTC",
});
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} date */
export const day = (date) => DAY.format(new Date(date));

/** @param {string} value */
export function badge(value, label = labelOf(value)) {
  return make("span", { className: `badge ${/^\d$/.test(value) ? "level" : value}` }, label);
}

/** @param {...Child} children */
export const muted = (...children) => make("span", { className: "muted" }, ...children);

/** @param {string} [text] */
export const paragraph = (text) => text && make("p", { className: "text" }, text);

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) =>
  children.some(Boolean) ? [make("h3", {}, title), ...children] : [];

/** Those that have a value. @param {Record<string, Child>} terms */
export function facts(terms) {
  const given = Object.entries(terms).filter(([, value]) => value);
  const parts = given.flatMap(([term, value]) => [
    make("dt", {}, term),
    make("dd", { className: "text" }, value),
  ]);
  return given.length > 0 && make("dl", { className: "facts" }, ...parts);
}

/** A link that opens in the reader. @param {string} path @param {string} label */
export const reading = (path, label) =>
  make("a", { href: `${base}/${path}`, className: "reads" }, label);

/** A button for `main.js` to act on. @param {string} label @param {string} act */
export function acting(label, act, index = 0, key = "") {
  const element = make(
    "button",
    { type: "button", className: "link" },
    key && make("kbd", {}, key),
    label,
  );
  Object.assign(element.dataset, { act, index }, key && { key: key.toLowerCase() });
  return element;
}

/** @param {Decision} decision @param {Child[]} lead @param {Child} [control] */
export function said({ by, at, reason, bulk, as_suggested }, lead, control) {
  const who = muted(
    `${by} · ${MOMENT.format(new Date(at))} UTC`,
    bulk && " · in bulk",
    as_suggested && " · as suggested",
  );
  return make("p", { className: "said text" }, ...lead, reason, "\n", who, control);
}
