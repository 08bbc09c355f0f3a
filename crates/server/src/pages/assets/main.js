// What every page does.

import { all, on } from "./dom.js";
import { watchDrops } from "./files.js";
import { watchForms } from "./forms.js";
import { keepTyping } from "./kept.js";
import { followAssessment } from "./live.js";
import { tellIfDue } from "./masked.js";
import { base } from "./server.js";
import { sendUnsaved } from "./unsaved.js";

keepTyping();
watchForms();
watchDrops();
tellIfDue();
if (base) {
  followAssessment();
  sendUnsaved();
}
for (const tab of all(".tabs [aria-current]", HTMLElement)) {
  tab.parentElement?.scrollTo({ left: tab.offsetLeft - innerWidth / 3 });
}
document.querySelector("mark")?.scrollIntoView({ block: "center" });

// Enter there would send the form that the rows belong to.
on("keydown", "[data-filter]", HTMLInputElement, (_, event) => {
  if (event.key === "Enter") event.preventDefault();
});
on("input", "[data-filter]", HTMLInputElement, (input) => {
  const wanted = input.value.toLowerCase().split(/\s+/);
  for (const row of all("[data-filtered]", HTMLElement)) {
    row.hidden = !wanted.every((word) => row.dataset.filtered?.toLowerCase().includes(word));
    if (!row.hidden && input.value) row.closest("details")?.toggleAttribute("open", true);
  }
});
