// Sends forms without leaving the page, so that a refusal shows beside what was typed.
//
// With `data-send="json"` a field's name is its path in the body, such as `command.rows.0.id` or
// `command.without[]`. With `data-send="file"` the body is the form's one file.

import { all, make, on, one } from "./dom.js";
import { upload } from "./files.js";
import { agreeing, explained, overriding } from "./held.js";
import { forget, isUnchanged } from "./kept.js";
import { tellOnTheNextPage } from "./masked.js";
import { Failure, newId, pageOf, post, request } from "./server.js";

/** @import { Refusal } from "./held.js" */
/** @import { Field } from "./kept.js" */

/** The commands that name the approvals which they may void. */
const VOIDING = new Set(["revise", "admit", "select_frameworks", "reject", "erase"]);

/** @type {WeakMap<HTMLFormElement, { id: string, body: string }>} Commands of unknown outcome. */
const unanswered = new WeakMap();

/** @param {Record<string, any>} body @param {string} path @param {unknown} value */
function put(body, path, value) {
  const [key = "", ...rest] = path.split(".");
  if (rest.length > 0) put((body[key] ??= rest[0] === "0" ? [] : {}), rest.join("."), value);
  else if (key.endsWith("[]")) (body[key.slice(0, -2)] ??= []).push(value);
  else body[key] = value;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function bodyOf(form, submitter) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const [name, entry] of new FormData(form, submitter)) {
    const value = entry instanceof File ? await entry.text() : entry;
    const field = /** @type {Field} */ (one(`[name="${name}"]`, HTMLElement, form));
    // A field that is sent only when changed may be changed to nothing.
    if ("ifChanged" in field.dataset ? isUnchanged(field) : value === "") continue;
    put(body, name, "json" in field.dataset ? JSON.parse(value) : value);
  }
  const description = all("[data-description]", HTMLTextAreaElement, form)[0]?.value.trim() ?? "";
  for (const zone of all(".drop:not(:disabled *)", HTMLElement, form)) {
    const documents = await upload(zone, description);
    if (documents.length > 0) put(body, zone.dataset.into ?? "", documents);
    else if (submitter?.matches("[data-needs-files]")) throw new Failure("choose some files first");
  }
  return body;
}

/** What the browser's own checks let through. @param {HTMLFormElement} form */
function requireFilled(form) {
  const unticked = all("[data-needs-one]:not(:has(:checked))", HTMLElement, form)[0];
  if (unticked) throw new Failure(`tick at least one ${unticked.dataset.needsOne}`);
  const required = /** @type {Field[]} */ (all(":required:enabled", HTMLElement, form));
  const label = required.find((field) => !field.value.trim())?.labels?.[0]?.firstChild;
  if (label) throw new Failure(`“${label.textContent?.trim()}” needs more than spaces`);
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {Refusal[]} agreed */
async function sendJson(form, submitter, agreed) {
  requireFilled(form);
  const body = await bodyOf(form, submitter);
  const { command } = body;
  if (VOIDING.has(command?.type)) {
    command.voids = agreed.flatMap(({ voided }) => voided.map(({ id }) => id));
    for (const { clashes } of agreed) command.rows &&= overriding(command.rows, clashes);
  }
  // The same command goes again under the same id, so that it is never carried out twice.
  const last = unanswered.get(form);
  const id = last?.body === JSON.stringify(body) ? last.id : newId();
  unanswered.set(form, { id, body: JSON.stringify(body) });
  return post(form.action, { ...body, id }, { patient: true }).catch((error) => {
    if (!Failure.from(error).mayPass) unanswered.delete(form);
    throw error;
  });
}

/** @param {HTMLFormElement} form */
function sendFile(form) {
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form)) url.searchParams.set(name, String(value));
  const body = one("[type=file]", HTMLInputElement, form).files?.[0] ?? null;
  const headers = { "attesta-name": encodeURIComponent(body?.name ?? "") };
  return request(url, { method: "POST", headers, body });
}

/** Where a command's result would be, when it is not known to have failed. @param {HTMLFormElement} form @param {Failure} failure */
function perhapsDone(form, { code }) {
  const { result } = form.dataset;
  if (!result || !(unanswered.has(form) || code === "ALREADY_EXISTS")) return null;
  return make("a", { href: result }, code ? "Open it" : "See whether it was created");
}

/**
 * @param {HTMLFormElement} form @param {HTMLElement | null} submitter
 * @param {Refusal[]} [agreed] The earlier refusals that the person has overruled.
 */
async function send(form, submitter, agreed = []) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector("[role=alert]")?.remove();
  const { shows, next } = form.dataset;
  if (shows) one(`#${shows}`, HTMLElement).replaceWith(make("div", { id: shows }));
  try {
    const isFile = form.dataset.send === "file";
    const answer = await (isFile ? sendFile(form) : sendJson(form, submitter, agreed));
    if (shows) {
      const shown = one(`#${shows}`, HTMLElement, await pageOf(answer));
      one(`#${shows}`, HTMLElement).replaceWith(shown);
      shown.focus();
    } else {
      unanswered.delete(form);
      const { is_idle, masked } = isFile ? {} : await answer.json();
      if (is_idle) throw new Failure("this changes nothing");
      if (masked) tellOnTheNextPage();
      forget(form);
      return next ? location.assign(next) : location.reload();
    }
  } catch (error) {
    const failure = Failure.from(error);
    const { refusal } = failure;
    const wayOn =
      agreeing(refusal, () => send(form, submitter, [...agreed, refusal])) ||
      perhapsDone(form, failure);
    const alert = make(
      "div",
      { className: "notice bad", role: "alert" },
      ...explained(refusal),
      wayOn && make("p", {}, wayOn),
    );
    (form.querySelector(".actions") ?? form.lastElementChild)?.before(alert);
    alert.scrollIntoView({ block: "center" });
  }
  form.ariaBusy = null;
}

/** Shows the fields that the chosen value asks for. @param {HTMLSelectElement} select */
function reveal(select) {
  for (const fields of all("[data-when]", HTMLFieldSetElement, select.form ?? document)) {
    fields.hidden = fields.disabled = fields.dataset.when !== select.value;
  }
}

/** Shows the fields that a ticked box asks for. @param {HTMLFieldSetElement} fields */
function revealIfTicked(fields) {
  const ticked = fields.form?.querySelector(`[value="${fields.dataset.ifTicked}"]:checked`);
  fields.hidden = fields.disabled = !ticked;
}

const revealTicked = () => all("[data-if-ticked]", HTMLFieldSetElement).forEach(revealIfTicked);

export function watchForms() {
  on("submit", "form[data-send]", HTMLFormElement, (form, event) => {
    event.preventDefault();
    return send(form, event.submitter);
  });
  // Enter would press the first button, which is a choice that the person has not made.
  on("keydown", "form[data-send] input", HTMLInputElement, ({ form }, event) => {
    if (event.key === "Enter" && form?.querySelector("button[name]")) event.preventDefault();
  });
  on("change", "[data-switch]", HTMLSelectElement, reveal);
  all("[data-switch]", HTMLSelectElement).forEach(reveal);
  on("change", "[type=checkbox]", HTMLInputElement, revealTicked);
  revealTicked();
}
