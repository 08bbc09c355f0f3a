// One row in full: the control and what has been said of it, beside the quotes.

import { make } from "../dom.js";
import { base } from "../server.js";
import { artifact, frameworkName, labelOf } from "./page.js";

/** @import { Child } from "../dom.js" */
/** @import { Citation, Decision, Previous, Row } from "./types.js" */

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "UTC",
});
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} value */
export function badge(value) {
  return make(
    "span",
    { className: `badge ${/^\d$/.test(value) ? "level" : value}` },
    labelOf(value),
  );
}

/** @param {...Child} children */
const muted = (...children) => make("span", { className: "muted" }, ...children);

/** @param {string} text */
const paragraph = (text) => text && make("p", { className: "text" }, text);

/** @param {string} title @param {...Child} children */
const section = (title, ...children) =>
  children.some(Boolean) ? [make("h3", {}, title), ...children] : [];

/** A link that opens in the reader. @param {string} path @param {string} label */
const reading = (path, label) => make("a", { href: `${base}/${path}`, className: "reads" }, label);

/** @param {Omit<Decision, "bulk"> & { bulk?: boolean }} decision @param {...Child} lead */
function said({ by, at, reason, bulk }, ...lead) {
  const who = muted(`${by} · ${MOMENT.format(new Date(at))} UTC`, bulk && " · in bulk");
  return make("p", { className: "said text" }, ...lead, reason, "\n", who);
}

/** @param {Previous} previous @param {Row} row */
function earlier(previous, row) {
  const cautions = [
    previous.id !== row.id && `It was ${previous.id} then.`,
    previous.control_changed && "The control has changed since.",
    previous.documents_changed && "A document that was cited has changed or is gone.",
  ].filter(Boolean);
  const caution =
    cautions.length > 0 && make("p", { className: "notice caution" }, cautions.join(" "));
  return section("In the earlier assessment", said(previous, badge(previous.value), " "), caution);
}

/** @param {Row} row @param {Citation} citation @param {number} index */
function quote(row, { document_id, document, location, quote: text, date, shows }, index) {
  const place = `documents/${document_id}?control=${encodeURIComponent(row.id)}&citation=${index}`;
  const facts = [location, date && DAY.format(new Date(date)), shows && `shows ${shows}`];
  return make(
    "figure",
    { className: "quote" },
    make("blockquote", { className: "text" }, text),
    make(
      "figcaption",
      {},
      document_id ? reading(place, document) : document,
      ...facts.map((it) => it && ` · ${it}`),
    ),
  );
}

/** @param {Row} row */
function requirements(row) {
  const groups = [...Map.groupBy(row.related, (it) => it.framework)];
  const lines = groups.map(([framework, related]) =>
    make("p", {}, muted(`${frameworkName(framework)}: `), related.map(({ id }) => id).join(", ")),
  );
  return section("Requirements", ...lines);
}

/** @param {Row} row */
function controls(row) {
  const items = row.related.map(({ id, title }) =>
    make("li", {}, reading(`control?id=${encodeURIComponent(id)}`, id), ` ${title}`),
  );
  return section(
    "Mapped controls",
    items.length > 0 ? make("ul", {}, ...items) : muted("The catalog maps none."),
  );
}

/** @param {Row} row */
function evidence(row) {
  const quotes = row.citations.map((citation, index) => quote(row, citation, index));
  const nothing =
    quotes.length === 0 &&
    make("p", { className: "muted" }, "No passage was found. That is not a failure.");
  return [
    ...section("Evidence", ...quotes, nothing),
    ...section("Notes", ...row.notes.map((it) => said(it))),
  ];
}

/** @param {Row} row @param {boolean} isChanged Since the last approved version. */
export function detail(row, isChanged) {
  const id = encodeURIComponent(row.id);
  const facts = [
    frameworkName(row.framework),
    row.domain,
    row.weight && `weight ${row.weight}`,
    row.target !== null && `target ${row.target}`,
  ];
  const subject = make(
    "div",
    {},
    make("h2", {}, `${row.id} ${row.title}`),
    make(
      "p",
      { className: "chips" },
      badge(row.value),
      isChanged && badge("changed"),
      muted(facts.filter(Boolean).join(" · ")),
    ),
    row.excluded &&
      make(
        "p",
        { className: "notice" },
        "The Statement of Applicability excludes it, so it is decided there.",
      ),
    row.flag && make("p", { className: "notice caution" }, row.flag),
    paragraph(row.description),
    ...section(
      "Decision",
      row.decision && said(row.decision, row.provider && `Operated by ${row.provider}. `),
    ),
    ...(row.previous ? earlier(row.previous, row) : []),
    ...section(
      "The agent's proposal",
      (row.proposed || row.rationale) &&
        make("p", { className: "text" }, row.proposed && badge(row.proposed), " ", row.rationale),
    ),
    ...section(`Criteria for the target, level ${row.target}`, paragraph(row.criteria)),
    ...(artifact === "soa" ? [] : requirements(row)),
    make(
      "p",
      { className: "actions" },
      !row.framework && reading(`control?id=${id}`, "Criteria and guidance"),
      artifact !== "soa" && make("a", { href: `${base}/why?id=${id}` }, "Trace this finding"),
    ),
  );
  return [subject, make("div", {}, ...(artifact === "soa" ? controls(row) : evidence(row)))];
}
