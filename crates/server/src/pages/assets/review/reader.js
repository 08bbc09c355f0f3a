// The panel that opens a document at a quote, searches the documents, and cites from them.

import { all, button, make, on, one } from "../dom.js";
import { Failure, pageOf, request } from "../server.js";

/** @import { Citation } from "./types.js" */

const dialog = one("#reader", HTMLDialogElement);
const body = one("#reader-body", HTMLElement);

/** @type {((citation: Citation) => void) | undefined} */
let cite;
let latest = 0;

/** The selected words of the passage, or else all of it. @param {HTMLElement} passage */
function citationOf(passage) {
  const text = one("p", HTMLElement, passage);
  const selection = getSelection();
  const isWithin =
    text.contains(selection?.anchorNode ?? null) && text.contains(selection?.focusNode ?? null);
  const quote = (isWithin && selection?.toString().trim()) || text.textContent;
  return {
    document: passage.dataset.document ?? "",
    location: passage.dataset.location ?? "",
    quote,
  };
}

/** @param {HTMLElement} reading */
function offerCiting(reading) {
  for (const passage of all(".passage:not(.heading)", HTMLElement, reading)) {
    const citing = () => {
      const citation = citationOf(passage);
      dialog.close();
      cite?.(citation);
    };
    passage.append(button("Cite", citing));
  }
}

/** @param {string} url */
async function load(url) {
  const turn = ++latest;
  const reading = await request(url).then(
    async (answer) => one("#reading", HTMLElement, await pageOf(answer)),
    (error) => make("p", { className: "notice bad", role: "alert" }, Failure.from(error).message),
  );
  if (turn !== latest) return;
  if (cite) offerCiting(reading);
  body.replaceChildren(reading);
  body.scrollTop = 0;
  (all("[autofocus]", HTMLElement, body)[0] ?? body).focus();
  body.querySelector("mark")?.scrollIntoView({ block: "center" });
}

/** @param {string} url @param {string} title @param {typeof cite} onCite */
export function read(url, title, onCite) {
  cite = onCite;
  one("#reader-for", HTMLElement).textContent = title;
  body.replaceChildren(make("p", { className: "empty" }, "Opening…"));
  dialog.showModal();
  return load(url);
}

on("click", "#reader-body a:not([download])", HTMLAnchorElement, (link, event) => {
  event.preventDefault();
  return load(link.href);
});
on("submit", "#reader-body form", HTMLFormElement, (form, event) => {
  event.preventDefault();
  return load(
    `${form.action}?words=${encodeURIComponent(one("input", HTMLInputElement, form).value)}`,
  );
});
