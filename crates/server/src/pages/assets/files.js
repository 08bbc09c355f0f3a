// Choosing or dropping files and folders, and uploading them when their form is sent.

import { counted, on, one } from "./dom.js";
import { Failure, request } from "./server.js";

/** @type {WeakMap<Element, Map<string, File>>} Each drop zone's files, by their paths. */
const chosen = new WeakMap();

/** @type {WeakMap<Element, Set<string>>} */
const leftOut = new WeakMap();

/** What operating systems, editors and Git leave in folders, and Attesta's own store and key. */
const LITTER =
  /(^|\/)(~\$|\.~lock\.|\._|(\.git|__MACOSX)\/|(\.DS_Store|Thumbs\.db|desktop\.ini|attesta\.(db|db-wal|db-shm|lock)|sealing\.key)$)/i;
const NAMES_SHOWN = 4;

/** @param {Element} zone @param {string} text */
function say(zone, text) {
  one("[role=status]", HTMLElement, zone).textContent = text;
}

/** @param {string[]} names */
function listed(names) {
  const more = names.length > NAMES_SHOWN ? ", …" : "";
  return `${counted(names.length, "file")}: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}`;
}

/** @type {WeakMap<File, string>} Where each file came from, with its folder's own name. */
const origins = new WeakMap();

/**
 * A document's name is its path within the folder, unless another file has that already.
 * @param {Element} zone @param {[string, File][]} files With their folder's name first, if any.
 * @param {boolean} [keepsFolder]
 */
function add(zone, files, keepsFolder = false) {
  const [kept, litter] = [chosen.get(zone) ?? new Map(), leftOut.get(zone) ?? new Set()];
  const known = new Set([...kept.values()].map((file) => origins.get(file)));
  for (const [path, file] of files) {
    const origin = `${path} ${file.size} ${file.lastModified}`;
    if (LITTER.test(path)) litter.add(path);
    if (LITTER.test(path) || known.has(origin)) continue;
    let name = keepsFolder ? path : path.slice(path.indexOf("/") + 1);
    for (let copy = 1; kept.has(name); copy++) name = copy === 1 ? path : `${copy}/${path}`;
    origins.set(file, origin);
    kept.set(name, file);
  }
  chosen.set(zone, kept);
  leftOut.set(zone, litter);
  const lines = [
    kept.size > 0 && listed([...kept.keys()]),
    litter.size > 0 && `Left out ${listed([...litter])}, as system files.`,
  ];
  say(zone, lines.filter(Boolean).join(". "));
  one("[data-clear]", HTMLElement, zone).hidden = kept.size + litter.size === 0;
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
  return (await Promise.all(entries.map(filesIn))).flat();
}

export function watchDrops() {
  on("change", ".drop", HTMLElement, (zone, { target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    add(
      zone,
      [...(target.files ?? [])].map((it) => [it.webkitRelativePath || it.name, it]),
    );
    target.value = "";
  });
  on("click", ".drop [data-clear]", HTMLElement, (clear) => {
    const zone = clear.closest(".drop") ?? clear;
    chosen.delete(zone);
    leftOut.delete(zone);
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
      const { dataTransfer } = event;
      const areSeveral = (dataTransfer?.items.length ?? 0) > 1;
      if (dataTransfer) add(zone, await filesOf(dataTransfer), areSeveral);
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
    const isTooLarge = body.size > Number(zone.dataset.maxBytes);
    const headers = {
      ...(isTooLarge && { "attesta-too-large": "true" }),
      "attesta-name": encodeURIComponent(name),
      "attesta-description": encodeURIComponent(description),
    };
    const answer = await request(zone.dataset.upload ?? "", {
      method: "POST",
      headers,
      body: isTooLarge ? null : body,
    }).catch((error) => {
      throw new Failure(`nothing was added, because of “${name}”: ${error.message}`);
    });
    documents.push(await answer.json());
  }
  add(zone, []);
  return documents.flat();
}
