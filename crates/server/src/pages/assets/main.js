// What every page does.

import { all, on } from "./dom.js";
import { watchDrops } from "./files.js";
import { watchForms } from "./forms.js";
import { followAssessment } from "./live.js";
import { base } from "./server.js";

watchForms();
watchDrops();
if (base) followAssessment();
document.querySelector("mark")?.scrollIntoView({ block: "center" });

on("input", "[data-filter]", HTMLInputElement, (input) => {
  const wanted = input.value.toLowerCase().split(/\s+/);
  for (const row of all("[data-filtered]", HTMLElement, input.closest("details") ?? document)) {
    row.hidden = !wanted.every((word) => row.textContent.toLowerCase().includes(word));
  }
});
