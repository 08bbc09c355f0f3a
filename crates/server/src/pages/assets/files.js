// Choosing or dropping files and folders, and uploading them when their form is sent.

import { counted, on, one } from "./dom.js";
import { Failure, request } from "./server.js";

/** @type {WeakMap<Element, Map<string, File>>} Each drop zone's files, by their paths. */
const chosen = new WeakMap();

/** What operating systems and editors leave in folders. */
const LITTER = /(^|\/)(\.|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i;
const NAMES_SHOWN = 4;

/** @param {Element} zone @param {string} text */
function say(zone, text) {
  one("[role=status]", HTMLElement, zone).textContent = text;
}

/** @param {Element} zone @param {[string, File][]} files */
function add(zone, files) {
  const kept = new Map([
    ...(chosen.get(zone) ?? []),
    ...files.filter(([path]) => !LITTER.test(path)),
  ]);
  chosen.set(zone, kept);
  const names = [...kept.keys()].slice(0, NAMES_SHOWN).join(", ");
  const more = kept.size > NAMES_SHOWN ? ", …" : "";
  say(zone, kept.size > 0 ? `${counted(kept.size, "file")}: ${names}${more}` : "");
  one("[data-clear]", HTMLElement, zone).hidden = kept.size === 0;
}

/** A document's name is its path within the folder. @param {string} path */
function withinFolder(path) {
  return path.slice(path.indexOf("/") + 1);
}

/** @param {FileSystemEntry} entry @returns {Promise<[string, File][]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((ok, fail) => file.file(ok, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const lot = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (lot.length === 0) return found.flat();
    found.push(...(await Promise.all(lot.map(filesIn))));
  }
}

/** @param {DataTransfer} dropped @returns {Promise<[string, File][]>} */
async function filesOf(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.every((entry) => entry.isFile)) return [...dropped.files].map((it) => [it.name, it]);
  const files = (await Promise.all(entries.map(filesIn))).flat();
  return entries.length > 1 ? files : files.map(([path, file]) => [withinFolder(path), file]);
}

export function watchDrops() {
  on("change", ".drop", HTMLElement, (zone, { target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    add(
      zone,
      [...(target.files ?? [])].map((it) => [withinFolder(it.webkitRelativePath) || it.name, it]),
    );
    target.value = "";
  });
  on("click", ".drop [data-clear]", HTMLElement, (clear) => {
    const zone = clear.closest(".drop") ?? clear;
    chosen.delete(zone);
    add(zone, []);
  });
  on("dragover", ".drop", HTMLElement, (zone, event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  on("dragleave", ".drop", HTMLElement, (zone) => zone.classList.remove("over"));
  on("drop", ".drop", HTMLElement, async (zone, event) => {
    event.preventDefault();
    zone.classList.remove("over");
    try {
      if (event.dataTransfer) add(zone, await filesOf(event.dataTransfer));
    } catch (error) {
      say(zone, `Nothing was added, as a file could not be opened: ${error}`);
    }
  });
}

/**
 * Gives the documents for a command to name.
 * @param {HTMLElement} zone @param {string} description
 * @returns {Promise<object[]>}
 */
export async function upload(zone, description) {
  const files = [...(chosen.get(zone) ?? [])];
  files.sort(([left], [right]) => left.localeCompare(right, "en", { numeric: true }));
  const documents = [];
  for (const [index, [name, body]] of files.entries()) {
    say(zone, `Uploading ${index + 1} of ${files.length}`);
    const headers = {
      "attesta-name": encodeURIComponent(name),
      "attesta-description": encodeURIComponent(description),
    };
    const answer = await request(zone.dataset.upload ?? "", {
      method: "POST",
      headers,
      body,
    }).catch((error) => {
      throw new Failure(`nothing was added, because of “${name}”: ${error.message}`);
    });
    documents.push(await answer.json());
  }
  add(zone, []);
  return documents.flat();
}
