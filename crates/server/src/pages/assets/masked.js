// Tells a person when something that they wrote was taken for a secret.

import { make, one } from "./dom.js";

const KEY = "masked";

export function tellOfMasking() {
  document.getElementById(KEY)?.remove();
  const said = "Something that you wrote looked like a secret, and was saved as ***REDACTED***.";
  one("#main", HTMLElement).prepend(
    make("p", { id: KEY, className: "notice caution", role: "alert" }, said),
  );
}

/** For a form, which leads to another page. */
export function tellOnTheNextPage() {
  sessionStorage.setItem(KEY, "");
}

export function tellIfDue() {
  if (sessionStorage.getItem(KEY) === null) return;
  sessionStorage.removeItem(KEY);
  tellOfMasking();
}
