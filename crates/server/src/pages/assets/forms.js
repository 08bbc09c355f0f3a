// Sends forms without leaving the page, so that a refusal shows beside what was typed.
//
// With `data-send="json"` a field's name is its path in the body, such as `command.rows.0.id` or
// `command.without[]`. With `data-send="file"` the body is the form's one file.

import { all, button, make, on, one } from "./dom.js";
import { upload } from "./files.js";
import { Failure, newId, pageOf, post, request } from "./server.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {WeakMap<HTMLFormElement, { id: string, body: string }>} Commands of unknown outcome. */
const unanswered = new WeakMap();

/** @param {Record<string, any>} body @param {string} path @param {unknown} value */
function put(body, path, value) {
  const [key = "", ...rest] = path.split(".");
  if (rest.length > 0) put((body[key] ??= rest[0] === "0" ? [] : {}), rest.join("."), value);
  else if (key.endsWith("[]")) (body[key.slice(0, -2)] ??= []).push(value);
  else body[key] = value;
}

/** @param {Field} field */
function isUnchanged(field) {
  return field instanceof HTMLSelectElement
    ? field.selectedOptions[0]?.defaultSelected
    : field.value === field.defaultValue;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function bodyOf(form, submitter) {
  /** @type {Record<string, unknown>} */
  const body = {};
  for (const [name, entry] of new FormData(form, submitter)) {
    const value = entry instanceof File ? await entry.text() : entry;
    const field = /** @type {Field} */ (one(`[name="${name}"]`, HTMLElement, form));
    if (value === "" || ("ifChanged" in field.dataset && isUnchanged(field))) continue;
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

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {boolean} overrule */
async function sendJson(form, submitter, overrule) {
  if (form.querySelector("[data-needs-one]:not(:has(:checked))")) {
    throw new Failure("tick at least one");
  }
  const fields = await bodyOf(form, submitter);
  const body = overrule ? { ...fields, seen: undefined, reopen: true } : fields;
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

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {boolean} [overrule] */
async function send(form, submitter, overrule = false) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector("[role=alert]")?.remove();
  const { shows, next } = form.dataset;
  if (shows) one(`#${shows}`, HTMLElement).replaceWith(make("div", { id: shows }));
  try {
    const isFile = form.dataset.send === "file";
    const answer = await (isFile ? sendFile(form) : sendJson(form, submitter, overrule));
    if (!shows) return next ? location.assign(next) : location.reload();
    const shown = one(`#${shows}`, HTMLElement, await pageOf(answer));
    one(`#${shows}`, HTMLElement).replaceWith(shown);
    shown.focus();
  } catch (error) {
    const { message, isWarning } = Failure.from(error);
    const overruling = isWarning && button("Save all the same", () => send(form, submitter, true));
    const alert = make("p", { className: "notice bad text", role: "alert" }, message, overruling);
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

export function watchForms() {
  on("submit", "form[data-send]", HTMLFormElement, (form, event) => {
    event.preventDefault();
    return send(form, event.submitter);
  });
  on("input", "form", HTMLFormElement, (form) => form.toggleAttribute("data-touched", true));
  on("change", "[data-switch]", HTMLSelectElement, reveal);
  all("[data-switch]", HTMLSelectElement).forEach(reveal);
}
