// The list of rows. A decided row keeps its place, so nothing moves under the reviewer's hand.

import { make, one } from "../dom.js";
import { badge } from "./detail.js";

/** @import { Row } from "./types.js" */

export class List {
  element = one("#rows", HTMLElement);
  /** @type {string[]} The keys of the rows that are shown, in order. */
  keys = [];
  /** @type {Set<string>} For a bulk decision. */
  marked = new Set();
  current = "";
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  #onMove;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    this.element.addEventListener("click", ({ target }) => {
      const item = target instanceof Element ? target.closest("li") : null;
      if (item) this.select(item.dataset.key ?? "");
    });
  }

  /** @param {Row[]} rows @param {string} [wanted] The row to select, if it is among them. */
  show(rows, wanted = "") {
    this.keys = rows.map((row) => row.key);
    this.#items = new Map(
      this.keys.map((key, index) => {
        const item = make("li", { id: `row-${index}`, role: "option", ariaSelected: "false" });
        item.dataset.key = key;
        return [key, item];
      }),
    );
    this.marked = new Set(this.keys.filter((key) => this.marked.has(key)));
    this.update(rows);
    this.element.replaceChildren(...this.#items.values());
    this.element.hidden = rows.length === 0;
    this.select(this.#items.has(wanted) ? wanted : (this.keys[0] ?? ""));
  }

  /** @param {Row[]} rows */
  update(rows) {
    for (const row of rows) {
      const standing = row.decision ? `✓ ${row.decision.by}` : row.flag && "To check";
      this.#items
        .get(row.key)
        ?.replaceChildren(
          make("strong", {}, row.id, " ", make("span", { className: "muted" }, row.framework)),
          badge(row.value),
          make("span", {}, row.title),
          this.marked.has(row.key)
            ? make("mark", {}, "Marked")
            : make("span", { className: "muted" }, standing),
        );
    }
  }

  /** @param {string} key */
  select(key) {
    this.#items.get(this.current)?.setAttribute("aria-selected", "false");
    this.current = key;
    this.#onMove();
    const item = this.#items.get(key);
    if (!item) return this.element.removeAttribute("aria-activedescendant");
    item.ariaSelected = "true";
    this.element.setAttribute("aria-activedescendant", item.id);
    // Only the list scrolls: on a narrow screen the page must stay at the buttons.
    const { scrollTop, clientHeight } = this.element;
    const [top, height] = [item.offsetTop, item.offsetHeight];
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + 2 * height - clientHeight));
  }

  /** @param {number} steps */
  move(steps) {
    const index = this.keys.indexOf(this.current) + steps;
    this.select(this.keys[Math.max(0, Math.min(index, this.keys.length - 1))] ?? "");
  }
}
