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

/** @param {string} [text] */
const paragraph = (text) => text && make("p", { className: "text" }, text);

/** @param {string} title @param {...Child} children */
const section = (title, ...children) =>
  children.some(Boolean) ? [make("h3", {}, title), ...children] : [];

/** A link that opens in the reader. @param {string} path @param {string} label */
const reading = (path, label) => make("a", { href: `${base}/${path}`, className: "reads" }, label);

/** A button for `main.js` to act on. @param {string} label @param {string} act @param {number} index */
function acting(label, act, index) {
  const element = make("button", { type: "button", className: "link" }, label);
  Object.assign(element.dataset, { act, index, edits: "" });
  return element;
}

/** @param {Decision} decision @param {Child[]} lead @param {Child} [control] */
function said({ by, at, reason, bulk }, lead, control) {
  const who = muted(`${by} · ${MOMENT.format(new Date(at))} UTC`, bulk && " · in bulk");
  return make("p", { className: "said text" }, ...lead, reason, "\n", who, control);
}

/** @param {{ provider?: string }} decided */
const operator = ({ provider }) => provider && `Operated by ${provider}. `;

/** A decision that does not count, beside what has changed under it. @param {Previous} previous @param {Row} row */
function earlier(previous, row) {
  const cautions = [
    previous.id !== row.id && `It was ${previous.id} then.`,
    previous.control_changed && "The control has changed since.",
    previous.documents_changed &&
      !previous.changes?.length &&
      "A document that was cited has changed or is gone.",
  ].filter(Boolean);
  const changes = (previous.changes ?? []).map(({ added, text }) =>
    make("li", { className: "text" }, badge(added ? "new" : "gone"), " ", text),
  );
  return section(
    previous.earlier ? "In the earlier assessment" : "Stale decision, which counts once confirmed",
    said(previous, [
      previous.value !== null && badge(String(previous.value)),
      " ",
      operator(previous),
      previous.target !== undefined && `Target ${previous.target}. `,
    ]),
    cautions.length > 0 && make("p", { className: "notice caution" }, cautions.join(" ")),
    changes.length > 0 && make("ul", { className: "changes" }, ...changes),
  );
}

/** @param {Citation} citation @param {string} place A query that opens its document at it. @param {Child} control */
function quote({ document_id, document, location, quote: text, date, shows, by }, place, control) {
  const facts = [
    location,
    date && DAY.format(new Date(date)),
    shows && `shows ${shows}`,
    by && `cited by ${by}`,
  ];
  return make(
    "figure",
    { className: "quote" },
    make("blockquote", { className: "text" }, text),
    make(
      "figcaption",
      {},
      reading(`documents/${document_id}?${place}`, document),
      ...facts.map((it) => it && ` · ${it}`),
      control,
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
function exclusion({ exclusions = [] }) {
  const grounds = exclusions.map(({ key, name, reason }) => {
    const link = make("a", { href: `${base}/review/soa#${encodeURIComponent(key)}` }, name);
    return make("li", { className: "text" }, link, `: ${reason}`);
  });
  const lead = "The Statement of Applicability excludes it, so it is decided there.";
  return make("div", { className: "notice" }, lead, make("ul", {}, ...grounds));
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

/** @param {Row} row @param {boolean} mayChange */
function evidence({ id, citations = [], dropped = [], notes = [] }, mayChange) {
  const quotes = citations.map((it, index) =>
    quote(
      it,
      `control=${encodeURIComponent(id)}&citation=${index}`,
      mayChange && acting("Take out", "dropQuote", index),
    ),
  );
  const takenOut = dropped.map((it, index) =>
    quote(
      it,
      it.place ? `block=${it.place[0]}` : "",
      mayChange && acting("Restore", "restoreQuote", index),
    ),
  );
  const noted = notes.map((it, index) =>
    said(it, [], mayChange && Boolean(it.revision) && acting("Take back", "dropNote", index)),
  );
  const nothing =
    quotes.length === 0 &&
    make("p", { className: "muted" }, "No passage was found. That is not a failure.");
  return [
    ...section("Evidence", ...quotes, nothing),
    ...section("Notes", ...noted),
    ...section(
      "Quotes that were taken out",
      takenOut.length > 0 && make("div", { className: "dropped" }, ...takenOut),
    ),
  ];
}

/**
 * @param {Row} row @param {boolean} isChanged Since the last approved version.
 * @param {boolean} mayChange Whether its quotes and notes may be.
 */
export function detail(row, isChanged, mayChange) {
  const id = encodeURIComponent(row.id);
  const facts = [
    frameworkName(row.framework),
    row.domain,
    row.weight && `weight ${row.weight}`,
    row.target !== undefined && `target ${row.target}`,
  ];
  const subject = make(
    "div",
    {},
    make("h2", {}, `${row.id} ${row.title}`),
    make(
      "p",
      { className: "chips" },
      badge(row.value),
      row.stale && badge("stale"),
      isChanged && badge("changed"),
      muted(facts.filter(Boolean).join(" · ")),
    ),
    row.excluded && exclusion(row),
    row.flag && make("p", { className: "notice caution" }, row.flag),
    paragraph(row.description),
    ...section("Decision", row.decision && said(row.decision, [operator(row)])),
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
      artifact !== "soa" &&
        make("a", { href: `${base}/why?id=${encodeURIComponent(row.key)}` }, "Trace this finding"),
    ),
  );
  return [
    subject,
    make("div", {}, ...(artifact === "soa" ? controls(row) : evidence(row, mayChange))),
  ];
}
