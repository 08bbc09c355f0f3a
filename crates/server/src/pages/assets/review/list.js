// The list of rows. A decided row keeps its place, so nothing moves under the reviewer's hand. Only
// the rows in sight are in the page, since a browser's cost for each frame grows with all that are.

import { make, one, words } from "../dom.js";
import { hasManyFrameworks, labelOf } from "./page.js";
import { badge } from "./parts.js";
import { gradeOf, isShifted, openSuggestion } from "./terms.js";

/** @import { Row } from "./types.js" */

const ROW_HEIGHT = 3.4 * parseFloat(getComputedStyle(document.documentElement).fontSize);
const HEADING_HEIGHT = ROW_HEIGHT / 2;
const SPARE_ROWS = 6;

export class List {
  element = one("#rows", HTMLElement);
  /** @type {string[]} The keys of the rows that are shown, in order. */
  keys = [];
  /** @type {Set<string>} For a bulk decision. A mark outlasts the filter that found its row. */
  marked = new Set();
  #index = 0;
  /** @type {{ top: number, heading: string }[]} Where each row is, and the group that starts with it. */
  #places = [];
  /** @type {Map<string, HTMLElement>} The rows that are in the page. */
  #items = new Map();
  #rowsOf;
  #onMove;

  /** @param {(keys: string[]) => Row[]} rowsOf @param {() => void} onMove */
  constructor(rowsOf, onMove) {
    this.#rowsOf = rowsOf;
    this.#onMove = onMove;
    this.element.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.element.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.element);
    this.element.addEventListener("click", ({ target }) => {
      const item = target instanceof Element ? target.closest("li") : null;
      if (item) this.#select(this.keys.indexOf(item.dataset.key ?? ""));
    });
  }

  get current() {
    return this.keys[this.#index] ?? "";
  }

  /**
   * @param {string[]} keys @param {string} [wanted] The row to select, if it is among them.
   * @param {string[]} [groups] Each row's.
   */
  show(keys, wanted = "", groups = []) {
    let bottom = 0;
    this.keys = keys;
    this.#places = keys.map((_, index) => {
      const heading = groups[index] === groups[index - 1] ? "" : (groups[index] ?? "");
      bottom += ROW_HEIGHT + (heading ? HEADING_HEIGHT : 0);
      return { top: bottom - ROW_HEIGHT, heading };
    });
    this.#items.clear();
    this.element.replaceChildren();
    this.element.style.setProperty("--rows", `${bottom}px`);
    this.element.hidden = keys.length === 0;
    this.#select(keys.indexOf(wanted));
  }

  /** Draws these rows again. @param {string[]} keys */
  update(keys) {
    for (const row of this.#rowsOf(keys.filter((key) => this.#items.has(key)))) {
      const doubt = row.stale
        ? isShifted(row)
          ? "Basis changed"
          : "Stale"
        : row.flag && "To check";
      const suggested = openSuggestion(row)?.status;
      const standing = row.decision
        ? `✓ ${words(gradeOf(row) ?? "") || row.decision.by}`
        : doubt || (suggested && make("em", {}, `suggests ${labelOf(suggested).toLowerCase()}`));
      this.#items
        .get(row.key)
        ?.replaceChildren(
          make(
            "strong",
            {},
            row.id,
            " ",
            make("span", { className: "muted" }, hasManyFrameworks && row.framework),
          ),
          badge(row.value),
          make("span", {}, row.title),
          this.marked.has(row.key)
            ? make("mark", {}, "Marked")
            : make("span", { className: row.stale ? "warning" : "muted" }, standing),
        );
    }
  }

  /** @param {number} steps */
  move(steps) {
    this.#select(this.#index + steps);
  }

  /** @param {number} index */
  #select(index) {
    this.#index = Math.max(0, Math.min(index, this.keys.length - 1));
    // Only the list scrolls: on a narrow screen the page must stay where it is.
    const { scrollTop, clientHeight } = this.element;
    const { top = 0, heading = "" } = this.#places[this.#index] ?? {};
    this.element.scrollTop = Math.min(
      heading ? top - HEADING_HEIGHT : top,
      Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight),
    );
    this.#draw();
    this.element.setAttribute("aria-activedescendant", `row-${this.#index}`);
    this.#onMove();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = this.#places.findLastIndex(({ top }) => top <= scrollTop) - SPARE_ROWS;
    const length = Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const wanted = new Set([this.#index, ...Array.from({ length }, (_, offset) => first + offset)]);
    const earlier = this.#items;
    this.#items = new Map();
    for (const index of [...wanted].toSorted((left, right) => left - right)) {
      const key = this.keys[index];
      if (key === undefined) continue;
      const item = earlier.get(key) ?? this.#newItem(key, index);
      item.ariaSelected = String(index === this.#index);
      this.#items.set(key, item);
    }
    this.update([...this.#items.keys()].filter((key) => !earlier.has(key)));
    // Items that stay are not moved, or a click that spans a scroll would be lost.
    for (const [key, item] of earlier) if (!this.#items.has(key)) item.remove();
    for (const [place, item] of [...this.#items.values()].entries()) {
      if (!item.isConnected) this.element.insertBefore(item, this.element.children[place] ?? null);
    }
  }

  /** @param {string} key @param {number} index */
  #newItem(key, index) {
    const place = { ariaPosInSet: String(index + 1), ariaSetSize: String(this.keys.length) };
    const item = make("li", { id: `row-${index}`, role: "option", ...place });
    item.dataset.key = key;
    const { top, heading } = this.#places[index] ?? {};
    item.style.top = `${top}px`;
    if (heading) item.dataset.heading = heading;
    return item;
  }
}
