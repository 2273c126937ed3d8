// Solves the board, and goes through the solution.

import { isGap } from "./board";
import { byId, counted, dim, element, onClick, speak } from "./dom";
import { editing } from "./editing";
import type { Gestures } from "./gestures";
import * as jobs from "./jobs";
import type { Solution, Tile } from "./protocol";
import { board, keep, mode, onChange, onDraw, position, showTiles } from "./state";
import { Stepper } from "./stepper";

const STEP_MS = 600;

const list = byId("moves");
const stepper = new Stepper(byId("solution-steps"), STEP_MS, (isPlaying) => {
  showStep();
  if (!isPlaying) speak(byId("next-move").textContent);
});
let solution: Solution | undefined;

async function solve(seconds: number): Promise<void> {
  if (position.remedy) return speak(`Unsolvable: ${position.remedy.advice}`);
  const found = await jobs.run("Solving", position, "solve", { seconds });
  if (!found) return;
  // A second search starts afresh, and so may do worse on either count.
  const { slides } = solution && solution.slides.length < found.slides.length ? solution : found;
  const bound = Math.max(found.lower_bound, solution?.lower_bound ?? 0);
  setSolution({ slides, lower_bound: bound, optimal: found.optimal || bound === slides.length });
  keep();
  showStep();
  byId("verdict").focus();
  byId("solution").scrollIntoView({ block: "nearest" });
}

function setSolution(next: Solution | undefined): void {
  solution = next;
  const { slides = [], optimal = true, lower_bound: bound = 0 } = next ?? {};
  const count = counted(slides.length, "move");
  const label = element(
    "span",
    optimal ? "optimal" : `approximate: the best has at least ${bound.toLocaleString("en")}`,
  );
  label.className = optimal ? "good" : "doubt";
  byId("verdict").replaceChildren(
    ...(slides.length ? [`${count}, `, label] : ["It is already solved."]),
  );
  byId("bound").textContent =
    `This board is too big to be sure of the fewest moves. No solution has fewer than ${counted(bound, "move")}, ` +
    `so this one is at most ${Math.ceil((100 * slides.length) / bound) - 100}% longer than the best.`;
  list.replaceChildren(...slides.map(({ words }) => element("li", words)));
  stepper.reset(slides.length);
  byId("solution").hidden = !next;
  byId("approximate").hidden = optimal;
  byId("solve").classList.toggle("primary", !next);
  byId("no-moves").hidden = slides.length > 0;
  for (const id of ["moves", "next-move", "solution-steps"]) byId(id).hidden = slides.length === 0;
}

function tilesAfter({ slides }: Solution, count: number): Tile[] {
  const tiles = [...position.tiles];
  let gap = tiles.findIndex(isGap);
  for (const { cell } of slides.slice(0, count)) {
    [tiles[gap], tiles[cell], gap] = [tiles[cell]!, tiles[gap]!, cell];
  }
  return tiles;
}

function showStep(): void {
  if (!solution) return;
  const [{ at }, { slides }] = [stepper, solution];
  const [next, item] = [slides[at], list.children[at] as HTMLElement | undefined];
  showTiles(tilesAfter(solution, at));
  byId("next-move").textContent = next
    ? `Move ${at + 1} of ${slides.length}: ${next.words}`
    : "Solved.";
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!next || !item) return;
  board.pointAt(next.cell);
  item.setAttribute("aria-current", "step");
  // Only the list scrolls, so that the board stays in view.
  list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

/** Whoever follows a solution slides the marked tile, and means no swap by it. */
export const solving: Gestures = {
  tap(cell) {
    const isFollowing = isNext(cell) && !board.root.querySelector("[aria-selected]");
    stepper.pause();
    if (isFollowing) stepper.goTo(stepper.at + 1);
    else editing.tap(cell);
  },
  drop(from, to) {
    if (isNext(from) && to === board.gap) stepper.goTo(stepper.at + 1);
    else editing.drop?.(from, to);
  },
};

function isNext(cell: number): boolean {
  return solution?.slides[stepper.at]?.cell === cell;
}

onChange(() => setSolution(undefined));
onDraw(() => {
  dim(byId("solve"), position.remedy !== null);
  stepper.pause();
  if (mode === "solve") showStep();
});
onClick("solve", () => solve(1));
onClick("search-longer", () => solve(10));
list.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLLIElement)) return;
  stepper.goTo([...list.children].indexOf(target));
  board.root.scrollIntoView({ block: "nearest" });
});
