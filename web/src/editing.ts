// Enters a board by swapping tiles, and says what to do about one that cannot be solved.

import { called, swapped } from "./board";
import { byId, onClick, speak } from "./dom";
import type { Gestures } from "./gestures";
import { setGoal } from "./setup";
import { board, onDraw, position, rearrange, scramble } from "./state";

/** It works on the board as it is shown, which may be part of the way through a solution. */
function swap(one: number, other: number): void {
  const names = [one, other].map((cell) => called(board.tiles[cell])).join(" and ");
  rearrange(swapped(board.tiles, one, other), "edit");
  speak(`Swapped ${names}. ${position.remedy ? "Unsolvable" : "Solvable"}.`);
}

export const editing: Gestures = {
  tap(cell) {
    const first = board.cells.findIndex((it) => it.hasAttribute("aria-selected"));
    if (first === cell) board.cells[cell]?.removeAttribute("aria-selected");
    else if (first >= 0) swap(first, cell);
    else board.cells[cell]?.setAttribute("aria-selected", "true");
  },
  drop: swap,
};

onDraw(() => {
  const { remedy } = position;
  byId("unsolvable").hidden = !remedy;
  byId("advice").textContent = remedy?.advice ?? "";
  byId("mend").hidden = !remedy?.swap;
  byId("other-goal").hidden = !remedy?.goal;
  const entry = [...byId<HTMLSelectElement>("goal").options].find(
    (it) => it.value === remedy?.goal,
  );
  byId("other-goal").textContent = `Or take the goal “${entry?.text}”`;
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape")
    board.root.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
});
// Each of these two buttons vanishes with its click.
onClick("mend", () => {
  if (position.remedy?.swap) swap(...position.remedy.swap);
  board.cells[board.gap]?.focus();
});
onClick("other-goal", () => {
  setGoal(position.remedy?.goal ?? position.goal);
  byId("goal").focus();
});
onClick("shuffle", async () => {
  if (await scramble()) speak(`The board is ${position.board}.`);
});
