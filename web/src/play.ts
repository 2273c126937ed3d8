// A game: slides, undoing them, and hints.

import { called, swapped } from "./board";
import { byId, counted, dim, onClick, onSubmit, speak } from "./dom";
import { ARROWS, type Gestures, type Way } from "./gestures";
import * as jobs from "./jobs";
import type { Solution } from "./protocol";
import { board, mode, onChange, onDraw, position, rearrange, scramble } from "./state";

/** Where the gap was before each move. */
let trail: number[] = [];
/** The fewest moves that this game could take, if that is known. */
let par: number | undefined;
/** It is kept for as long as the player follows it, so that hints on a big board lead somewhere. */
let plan: Solution | undefined;

function standing(): string {
  const made = counted(trail.length, "move");
  if (!position.solved)
    return `${made} made${par === undefined ? "" : `. The fewest from the start is ${par}`}.`;
  if (trail.length === 0) return "It is solved. Scramble it to play.";
  if (par === undefined) return `Solved in ${made}!`;
  return `Solved in ${made}${trail.length === par ? ", the fewest there are!" : `! The fewest is ${par}.`}`;
}

function say(text: string): void {
  byId("play-status").textContent = text;
  speak(text);
}

/** Slides the tiles in these cells into the gap, one after the other. */
function slide(cells: number[]): void {
  const moved = cells.map((cell) => called(board.tiles[cell])).join(", ");
  let { tiles, gap } = board;
  for (const cell of cells) {
    [tiles, gap] = [swapped(tiles, gap, cell), cell];
    const isPlanned = plan?.slides[0]?.cell === cell;
    plan =
      plan && isPlanned
        ? { ...plan, slides: plan.slides.slice(1), lower_bound: plan.lower_bound - 1 }
        : undefined;
  }
  rearrange(tiles, "slide");
  speak(`Moved ${moved}. ${standing()}`);
}

/** The way from a cell to the gap, if they share a row or a column. */
function wayToGap(cell: number): Way | undefined {
  const [down, right] = board.offset(cell, board.gap);
  return (down === 0) === (right === 0) ? undefined : [Math.sign(down), Math.sign(right)];
}

/** A tile pushes those between it and the gap. Each counts as a move. */
function push(cell: number): void {
  const [way, line] = [wayToGap(cell), [cell]];
  if (!way) return;
  while (line[0] !== board.gap) line.unshift(board.beside(line[0]!, way)!);
  trail.push(...line.slice(0, -1));
  slide(line.slice(1));
}

function undo(): void {
  const cell = trail.pop();
  if (cell !== undefined) slide([cell]);
}

export const playing = {
  tap: push,
  swipe(cell, way) {
    if (String(way) === String(wayToGap(cell))) push(cell);
  },
  arrow([down, right]) {
    const cell = board.beside(board.gap, [-down, -right]);
    if (cell !== undefined) push(cell);
  },
} satisfies Gestures;

async function advise(namesTheMove: boolean): Promise<void> {
  if (position.remedy) return say("No moves solve this board.");
  plan ??= await jobs.run("Solving", position, "solve", { seconds: 1 });
  if (!plan) return;
  const { slides, optimal, lower_bound: bound } = plan;
  const left = counted(slides.length, "move");
  if (!slides[0]) say(standing());
  else if (!namesTheMove)
    say(optimal ? `${left} left.` : `From ${Math.max(bound, 1)} to ${left} left.`);
  else {
    say(`Hint: ${slides[0].words}.${optimal ? "" : " It may not be the best move."}`);
    board.pointAt(slides[0].cell);
  }
}

async function newGame(depth?: number): Promise<void> {
  if (!(await scramble(depth))) return;
  par = depth;
  board.root.scrollIntoView({ block: "nearest" });
  board.cells[board.gap]?.focus();
  say(standing());
}

onChange((change) => {
  if (change !== "slide") [trail, par, plan] = [[], undefined, undefined];
});
onDraw(() => {
  byId("play-status").textContent = standing();
  board.root.classList.toggle("won", mode === "play" && position.solved && trail.length > 0);
  dim(byId("undo"), trail.length === 0);
});
onClick("undo", undo);
onClick("hint", () => advise(true));
onClick("moves-left", () => advise(false));
onClick("play-random", () => newGame());
onSubmit("scramble", () => newGame(byId<HTMLInputElement>("depth").valueAsNumber));

// The arrow keys work from the game's buttons too, and before anything has the focus.
addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (mode !== "play" || target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
    return;
  if ((ctrlKey || metaKey) && key === "z") undo();
  else if (ARROWS[key] && !(event.defaultPrevented || ctrlKey || metaKey || altKey))
    playing.arrow(ARROWS[key]);
  else return;
  event.preventDefault();
});
