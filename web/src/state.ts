// The one board that all parts of the page work on, and the mode that the page is in.

import * as address from "./address";
import { BoardView } from "./board";
import { byId } from "./dom";
import * as engine from "./engine";
import * as jobs from "./jobs";
import type { Position, Tile } from "./protocol";

export const MODES = ["solve", "play", "compare"] as const;
export type Mode = (typeof MODES)[number];

/** A slide goes on with a game. The Back button returns from a new puzzle. */
type Change = "slide" | "edit" | "new" | "address";

export const board = new BoardView(byId("board"));
export let position: Position;
export let mode: Mode = "solve";

let isKept = false;
const changeWatchers: ((change: Change) => void)[] = [];
const drawers: (() => void)[] = [];

/** For forgetting what was known of the board before. */
export function onChange(watch: (change: Change) => void): void {
  changeWatchers.push(watch);
}

/** `draw` is called after each change of the board or the mode. */
export function onDraw(draw: () => void): void {
  drawers.push(draw);
}

/** Lets the Back button return to this board, whatever changes it. */
export function keep(): void {
  isKept = true;
}

export function setPosition(next: Position, change: Change): void {
  position = next;
  for (const watch of changeWatchers) watch(change);
  update(change === "new" || (isKept && change !== "address"));
  isKept = false;
}

export function setMode(next: Mode): void {
  mode = next;
  update(false);
}

function update(isNewEntry: boolean): void {
  engine.cancel();
  jobs.clearProblem();
  address.write(position, mode, isNewEntry);
  showTiles(position.tiles);
  for (const draw of drawers) draw();
}

export function goalNames(): string[] {
  return position.target.split(/[ /]/);
}

export function showTiles(tiles: Tile[]): void {
  board.show(tiles, position.cols, goalNames());
}

/** Row by row, as the engine writes a board. */
export function written(names: (string | number)[], cols: number): string {
  return names.map((name, at) => (at === 0 ? "" : at % cols ? " " : "/") + name).join("");
}

export function rearrange(tiles: Tile[], change: Change): void {
  const { goal, size, cols } = position;
  const names = tiles.map((tile) => tile.name);
  setPosition(engine.read({ board: written(names, cols), goal, size }), change);
}

/** To exactly this many moves from the goal, or else at random. Tells whether it got that far. */
export async function scramble(depth?: number): Promise<boolean> {
  const task = { depth: depth?.toString(), seed: Math.floor(Math.random() * 2 ** 32) };
  const { goal, size } = position;
  const made = await jobs.run("Scrambling", { goal, size }, "scramble", task);
  if (made) setPosition(engine.read({ board: made, goal, size }), "new");
  return made !== undefined;
}
