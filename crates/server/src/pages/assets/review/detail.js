// One row in full: what it asks and what has been said of it, beside the quotes.

import { keyOf } from "../held.js";
import { make } from "../dom.js";
import { base } from "../server.js";
import { artifact, frameworkName, hasManyFrameworks, labelOf } from "./page.js";
import { acting, badge, facts, muted, paragraph, reading, said, section } from "./parts.js";
import { evidence } from "./quotes.js";
import {
  OUTCOMES,
  documentation,
  gradeOf,
  isRequirement,
  isShifted,
  isStale,
  openSuggestion,
  repeatsProposal,
} from "./terms.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Previous, Row } from "./types.js" */

/** @param {{ provider?: string }} decided */
const operator = ({ provider }) => provider && `Operated by ${provider}. `;

/** @param {Row | Previous} concluded */
const sides = ({ design, operation }) => ({
  Design: design && badge(design),
  Operation: operation && badge(operation),
});

/** A decision that does not count, beside what has changed under it. @param {Previous} previous @param {Row} row */
function earlier(previous, row) {
  const cautions = [
    previous.id !== row.id && `It was ${previous.id} then.`,
    previous.control_changed && "What it asks has changed since.",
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
      previous.grade && `${labelOf(previous.grade)}. `,
      operator(previous),
      previous.target !== undefined && `Target ${previous.target}. `,
    ]),
    facts(sides(previous)),
    cautions.length > 0 && make("p", { className: "notice caution" }, cautions.join(" ")),
    changes.length > 0 && make("ul", { className: "changes" }, ...changes),
  );
}

/** @param {Row} row */
function decision(row) {
  const isFinding = gradeOf(row) !== undefined;
  const remedy = row.guide?.remedy && muted(`The usual remedy: ${row.guide.remedy}`);
  const finding = {
    "Root cause": row.root_cause,
    "Corrective action": row.corrective_action ?? remedy,
  };
  return section(
    isFinding ? "Finding" : "Decision",
    row.decision && said(row.decision, [operator(row)]),
    facts({ ...(row.decision && sides(row)), ...(isFinding && finding) }),
  );
}

/** The documented information that a clause requires. @param {Row} row @param {boolean} mayChange */
function information(row, mayChange) {
  const [status, { required }] = [documentation(row) ?? "", row];
  if (!required) return [];
  const searched =
    status === required.status
      ? required.document
      : `Search had: ${labelOf(required.status).toLowerCase()}`;
  const line = [
    `${required.name} `,
    badge(status),
    " ",
    muted(searched),
    mayChange && acting("Correct", "documented", 0, "E"),
  ];
  return section("Required documented information", make("p", {}, ...line));
}

/** @param {Row} row */
function guidance({ guide = {}, description, points: quotedFor = [] }) {
  const { asks = description, points = [], documents = [], records = [] } = guide;
  // Those that were searched for stand with their quotes.
  const items = points
    .filter((point) => !quotedFor.includes(point))
    .map((point) => make("li", { className: "text" }, point));
  const usual = facts({ Documents: documents.join("; "), Records: records.join("; ") });
  return [
    ...section("What it asks", paragraph(asks)),
    ...section("Look for", items.length > 0 && make("ul", {}, ...items)),
    ...section("Usually shown by", usual),
  ];
}

const addedMark = () => badge("added", "Added by the assessor");

/** @param {Row} row @param {Sheet} sheet */
function requirements({ related }, sheet) {
  const item = (/** @type {Row["related"][0]} */ it, /** @type {number} */ index) => {
    const name = sheet.named(keyOf(it)) ? acting(it.id, "related", index) : it.id;
    const framework = hasManyFrameworks && muted(` ${frameworkName(it.framework)}`);
    return make(
      "li",
      {},
      make("span", {}, name, ` ${it.title ?? ""} `, framework),
      it.added && addedMark(),
    );
  };
  return section(
    "Requirements",
    related.length > 0 && make("ul", { className: "related" }, ...related.map(item)),
  );
}

/** @param {Row} row */
function indication({ by_controls: status, adoptable, mandatory }) {
  const open = mandatory ? "A clause is concluded by itself." : "Not all are concluded.";
  const words = `It is an indication only. ${adoptable ? "" : open}`;
  return status && make("p", {}, "They indicate ", badge(status), " ", muted(words));
}

/** @param {Row} row @param {Sheet} sheet */
function controls(row, sheet) {
  const items = row.related.map(({ id, title, added }, index) => {
    const [control] = sheet.rows([id]);
    const name = control
      ? acting(id, "related", index)
      : reading(`control?id=${encodeURIComponent(id)}`, id);
    const words = make(
      "span",
      { title: control?.description ?? "" },
      name,
      ` ${title} `,
      added && addedMark(),
    );
    return make("li", {}, words, control && badge(control.value));
  });
  const none = make("p", { className: "muted" }, "The catalog maps none.");
  return section(
    "Mapped controls",
    indication(row),
    items.length > 0 ? make("ul", { className: "related" }, ...items) : none,
  );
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

/** @param {Row} row @param {boolean} isChanged Since the last approved version. */
function chips(row, isChanged) {
  const about = [
    hasManyFrameworks &&
      frameworkName((row.is_control && row.related[0]?.framework) || row.framework),
    row.domain,
    !isRequirement(row) && row.weight && `weight ${row.weight}`,
    row.mandatory && "mandatory",
    row.by_controls && `its controls indicate: ${labelOf(row.by_controls).toLowerCase()}`,
    row.target !== undefined && `target ${row.target}`,
  ];
  const grade = gradeOf(row);
  return make(
    "p",
    { className: "chips" },
    badge(row.value),
    grade && badge(grade, `${labelOf(grade)}${row.grade ? "" : ", by default"}`),
    isStale(row) && badge("stale"),
    isShifted(row) && badge("stale", "Basis changed since last year"),
    isChanged && badge("changed"),
    muted(about.filter(Boolean).join(" · ")),
  );
}

/** @param {Row} row */
function proposal({ proposed, rationale }) {
  const words = proposed && make("p", { className: "text" }, badge(proposed), " ", rationale);
  return section("The agent's proposal", words);
}

/** It has no badge, since those are for statuses. @param {Row} row */
function suggestion(row) {
  const open = openSuggestion(row);
  if (!open || (repeatsProposal(row) && !row.requoted)) return undefined;
  const side = row.tests_operation && OUTCOMES.includes(open.status) ? " in design" : "";
  const words = row.requoted
    ? [muted("Working out what the quotes suggest now…")]
    : [
        make("strong", {}, `Suggested: ${labelOf(open.status).toLowerCase()}${side}. `),
        open.reason,
        "\n",
        muted("It counts for nothing until a person accepts it."),
      ];
  return make("p", { className: "suggestion text" }, ...words);
}

/** Without a judgement it mostly counts the quotes, so it is folded away. @param {Row} row */
function remark({ proposed, rationale }) {
  const summary = make("summary", {}, "The agent's remark");
  return !proposed && rationale && make("details", {}, summary, paragraph(rationale));
}

/** @param {Row} row @param {Sheet} sheet @param {boolean} mayChange Whether its evidence may be. */
export function detail(row, sheet, mayChange) {
  const head = [
    make("h2", {}, `${row.id} ${row.title}`),
    chips(row, sheet.changed.has(row.key)),
    row.excluded && exclusion(row),
    row.flag && make("p", { className: "notice caution" }, row.flag),
  ];
  const history = [
    ...decision(row),
    ...(row.previous ? earlier(row.previous, row) : []),
    ...proposal(row),
    suggestion(row),
  ];
  const links = row.is_control ? [] : (row.framework ? controls : requirements)(row, sheet);
  if (artifact === "soa") {
    const owner = row.owner ?? muted("None is set.");
    return [
      make("div", {}, ...head, ...history, ...section("Owner", make("p", {}, owner)), ...links),
      make("div", {}, ...guidance(row)),
    ];
  }
  const ways = make(
    "p",
    { className: "actions" },
    !row.framework &&
      (artifact === "maturity" || !row.is_control) &&
      reading(`control?id=${encodeURIComponent(row.id)}`, "Criteria and guidance"),
    make("a", { href: `${base}/why?id=${encodeURIComponent(row.key)}` }, "Trace this finding"),
  );
  const criteria = section(`Criteria for the target, level ${row.target}`, paragraph(row.criteria));
  return [
    make("div", {}, ...head, ...history, ...criteria, ...guidance(row), ...links, ways),
    make("div", {}, ...information(row, mayChange), ...evidence(row, mayChange), remark(row)),
  ];
}
