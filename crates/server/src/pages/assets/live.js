// Keeps a page current. Each element with `data-live` is replaced when the server renders it anew.

import { all } from "./dom.js";
import { base, coalesced, pageOf, request } from "./server.js";

const RECONNECT_MS = 3000;
const REST_MS = 400;

/** What the server last rendered for each part, as a person may since have opened something in it. */
const rendered = new Map(all("[data-live]", Element).map((part) => [part.id, part.outerHTML]));

/** @param {Element} part */
function isBeingEdited(part) {
  return part.querySelector("form[data-touched]") !== null;
}

/** @param {Element} part @param {Element} fresh */
function replace(part, fresh) {
  const reachable = "a, button, input, select, textarea, summary, [tabindex]";
  const focused = all(reachable, Element, part).findIndex((it) => it === document.activeElement);
  rendered.set(part.id, fresh.outerHTML);
  part.replaceWith(fresh);
  all(reachable, HTMLElement, fresh)[focused]?.focus({ preventScroll: true });
}

const refresh = coalesced(async () => {
  const started = performance.now();
  const page = await pageOf(await request(location.href));
  for (const part of all("[data-live]", Element)) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.outerHTML !== rendered.get(part.id) && !isBeingEdited(part)) {
      replace(part, fresh);
    }
  }
  const notice = document.getElementById("outdated");
  if (notice && notice.dataset.outdated !== page.getElementById("outdated")?.dataset.outdated) {
    notice.hidden = false;
  }
  // A page that is costly to render must not keep the server busy while a colleague reviews.
  const rest = Math.max(REST_MS, 3 * (performance.now() - started));
  await new Promise((resolve) => setTimeout(resolve, rest));
});

export function followAssessment() {
  /** @type {EventSource | undefined} */
  let source;
  let shown = document.body.dataset.sequence;
  // A browser allows six connections to a server, so a tab in the background gives its own up.
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`${base}/live`);
    source.addEventListener("message", ({ data }) => {
      document.dispatchEvent(new Event("moved"));
      // A failed look is made good by the next message, which reconnecting brings.
      if (data !== shown) refresh().catch(() => setTimeout(connect, RECONNECT_MS));
      shown = undefined;
    });
    source.addEventListener("error", () => {
      source?.close();
      setTimeout(connect, RECONNECT_MS);
    });
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
