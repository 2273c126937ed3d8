// Runs several searches on the same boards, and shows the engine's table and chart.

import { byId, element, onSubmit } from "./dom";
import * as jobs from "./jobs";
import { position } from "./state";

/** With no count, it is the page's own board. */
const BOARDS: Record<string, { count?: number; depth?: string }> = {
  graded: { count: 10, depth: "4..20:4" },
  random: { count: 20 },
  own: {},
};

/** A phone shows only the first few columns, and nodes are what a comparison is for. */
function putNodesFirst({ rows }: HTMLTableElement): void {
  const first = [...(rows[0]?.cells ?? [])].findIndex((cell) => cell.textContent === "Expanded");
  for (const { cells } of rows) cells[0]?.after(...[...cells].slice(first, first + 3));
}

onSubmit("compare", async () => {
  const ticked = new FormData(byId<HTMLFormElement>("compare"));
  const heuristics = ticked.getAll("heuristic").map(String);
  const algorithms = ticked.getAll("algorithm").map(String);
  const task = { heuristics, algorithms, ...BOARDS[byId<HTMLSelectElement>("boards").value] };
  const found = await jobs.run("Comparing", position, "compare", task);
  if (!found) return;

  // The engine has escaped all text in these two.
  const { body } = new DOMParser().parseFromString(found.table, "text/html");
  const chart = byId<HTMLImageElement>("chart");
  URL.revokeObjectURL(chart.src);
  chart.src = URL.createObjectURL(new Blob([found.chart], { type: "image/svg+xml" }));

  chart.addEventListener(
    "load",
    () => chart.classList.toggle("wide", chart.naturalWidth > 1.5 * chart.naturalHeight),
    { once: true },
  );

  for (const table of body.querySelectorAll("table")) {
    const frame = Object.assign(element("div"), { className: "scrolls", tabIndex: 0 });
    frame.setAttribute("role", "region");
    frame.setAttribute("aria-label", "Results");
    if (matchMedia("(max-width: 40rem)").matches) putNodesFirst(table);
    table.replaceWith(frame);
    frame.append(table);
  }
  byId("standings-table").replaceChildren(...body.children);
  byId("standings").hidden = false;
  byId("standings").focus();
});
