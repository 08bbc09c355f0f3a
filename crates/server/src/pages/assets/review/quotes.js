// A row's notes and quotes: what speaks against it, and then each point with its own.

import { counted, make } from "../dom.js";
import { awaitsCandidate, homeOf, inOrder, isCurrent } from "./cursor.js";
import { acting, badge, day, reading, said, section } from "./parts.js";
import { isAgainst } from "./terms.js";

/** @import { Child } from "../dom.js" */
/** @import { Citation, Fieldwork, Row } from "./types.js" */

const METHODS = new Map([
  ["examine", "Examination"],
  ["interview", "Interview"],
  ["test", "Test"],
]);

/** @param {string} text */
const remark = (text) => make("p", { className: "muted" }, text);

/** @param {Citation} citation @param {string} place A query that opens its document at it. @param {Child[]} controls */
function quote(citation, place, controls) {
  const { document_id, document, location, text = citation.quote, date, shows, by } = citation;
  const { lead, came_up: isCandidate, points = [] } = citation;
  const against = isAgainst(citation);
  const about = [
    location,
    date && day(date),
    shows && !against && `shows ${shows}`,
    points.length > (against ? 0 : 1) &&
      `${points.length > 1 ? "points" : "point"} ${points.join(", ")}`,
  ];
  const classes = ["quote", by && "kept", against && "against", isCandidate && "candidate"];
  const marks = [
    against && badge("bad", "Against"),
    isCandidate && badge("candidate", "Next best, no evidence until kept"),
  ];
  return make(
    "figure",
    {
      className: classes.filter(Boolean).join(" "),
      ariaCurrent: isCurrent(citation) ? "true" : null,
    },
    marks.some(Boolean) && make("p", { className: "marks" }, ...marks),
    lead && make("p", { className: "muted text" }, lead),
    make("blockquote", { className: "text" }, text),
    make(
      "figcaption",
      {},
      reading(`documents/${document_id}?${place}`, document),
      ...about.map((it) => it && ` · ${it}`),
      make("span", { className: "verdict" }, by && badge("good", `Kept by ${by}`), ...controls),
    ),
  );
}

/** @param {Fieldwork} work */
function described({ method, with: role, date, sample, exceptions }) {
  const parts = [
    METHODS.get(method),
    role && ` with ${role}`,
    date && `, ${day(date)}`,
    sample && `: sample of ${sample}`,
    exceptions !== undefined && `, ${counted(exceptions, "exception")}`,
  ];
  return make("strong", {}, parts.filter(Boolean).join(""), ". ");
}

/** For a point under which no quote stands. @param {Row} row @param {number} number */
function elsewhere(row, number) {
  const answer = inOrder(row).findLast((it) => it.points?.includes(number));
  if (!answer) return make("p", { className: "nothing" }, "Nothing found");
  const home = homeOf(row, answer);
  return remark(home ? `See the quote under point ${home}.` : "See the evidence against, above.");
}

/** Each once. @param {Row} row @param {boolean} mayChange */
function quotes(row, mayChange) {
  const { key, citations = [], dropped = [], points = [] } = row;
  /** @param {Citation} it */
  const shown = (it) => {
    const [index, hasKeys] = [citations.indexOf(it), isCurrent(it)];
    const controls = [
      !it.by && acting("Keep", "keepQuote", index, hasKeys ? "Y" : ""),
      acting("Drop", "dropQuote", index, hasKeys ? "D" : ""),
      hasKeys &&
        acting(points.length > 0 ? "Point or stance" : "Stance", "correctQuote", index, "P"),
    ];
    return quote(it, `row=${encodeURIComponent(key)}&citation=${index}`, mayChange ? controls : []);
  };
  const homes = Map.groupBy(citations, (it) => homeOf(row, it));
  const under = (/** @type {number} */ home) => homes.get(home)?.map(shown);
  const items = points.map((point, index) =>
    make(
      "li",
      {},
      make("p", { className: "text" }, point),
      ...(under(index + 1) ?? [elsewhere(row, index + 1)]),
    ),
  );
  const nothing =
    dropped.length > 0 ? "No quote is left." : "No passage was found. That is not a failure.";
  return [
    ...section("Evidence against", ...(under(0) ?? [])),
    ...section("Look for", items.length > 0 && make("ol", { className: "points" }, ...items)),
    ...section(
      items.length > 0 ? "Other quotes" : "Evidence",
      ...(under(Infinity) ?? []),
      citations.length + items.length === 0 && remark(nothing),
    ),
    awaitsCandidate() && remark("The next best passage is on its way. L moves on without it."),
  ];
}

/** @param {Row} row @param {boolean} mayChange */
export function evidence(row, mayChange) {
  const takenOut = (row.dropped ?? []).map((it, index) =>
    quote({ ...it, by: undefined, came_up: false }, it.place ? `block=${it.place[0]}` : "", [
      mayChange && acting("Restore", "restoreQuote", index, isCurrent(it) ? "Y" : ""),
    ]),
  );
  const noted = (row.notes ?? []).map((it, index) =>
    said(
      it,
      [it.fieldwork && described(it.fieldwork)],
      mayChange && Boolean(it.revision) && acting("Take back", "dropNote", index),
    ),
  );
  return [
    ...section("Notes and fieldwork", ...noted),
    ...quotes(row, mayChange),
    ...section(
      "Dropped quotes",
      takenOut.length > 0 && make("div", { className: "dropped" }, ...takenOut),
    ),
  ];
}
