// The panel that opens a document at a quote, searches the documents, and cites from them.

import { all, button, make, on, one } from "../dom.js";
import { recall, remember } from "../kept.js";
import { Failure, base, pageOf, request } from "../server.js";

/** @import { Citation } from "./types.js" */

const dialog = one("#reader", HTMLDialogElement);
const body = one("#reader-body", HTMLElement);

/** @type {((citation: Citation) => void) | undefined} */
let cite;
let latest = 0;

/** The passage's selected part, or else all of it. @param {HTMLElement} text */
function selectedIn(text) {
  const range = new Range();
  range.selectNodeContents(text);
  const selection = getSelection();
  const selected = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (!selected?.intersectsNode(text)) return range;
  // A drag or a triple click often ends just outside the passage.
  const part = range.cloneRange();
  if (text.contains(selected.startContainer))
    part.setStart(selected.startContainer, selected.startOffset);
  if (text.contains(selected.endContainer)) part.setEnd(selected.endContainer, selected.endOffset);
  return part.toString().trim() ? part : range;
}

/** Its place tells it from the same words elsewhere. @param {HTMLElement} passage @returns {Citation} */
function citationOf(passage) {
  const text = one("p", HTMLElement, passage);
  const [range, before] = [selectedIn(text), new Range()];
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const skipped = before.toString() + (/^\s*/.exec(range.toString())?.[0] ?? "");
  const { documentId, document = "", block, offset = 0 } = passage.dataset;
  return {
    document_id: documentId,
    document,
    quote: range.toString().trim(),
    place: [Number(block), Number(offset) + new TextEncoder().encode(skipped).length],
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
  const words = all("input[autofocus]", HTMLInputElement, body)[0];
  (words ?? body).focus();
  words?.select();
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

const wordsKey = () => `words ${one("#reader-for", HTMLElement).textContent}`;

/** Starts from the words that were last typed under this title. @param {string} words @param {string} title @param {typeof cite} onCite */
export function search(words, title, onCite) {
  return read(
    `${base}/search?words=${encodeURIComponent(recall(`words ${title}`) ?? words)}`,
    title,
    onCite,
  );
}

on("input", "#reader-body [name=words]", HTMLInputElement, ({ value }) =>
  remember(wordsKey(), value),
);
// Pressing the button would otherwise end the selection that it is to cite.
on("mousedown", "#reader-body .passage button", HTMLElement, (_, event) => event.preventDefault());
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
