// What passes between the page and the engine in `native/`.

/** Each text is as the command would take it. */
export interface Puzzle {
  /** With none, the board is the solved one. */
  board?: string;
  goal: string;
  size?: string;
  /** Whether the size is only for a text that does not show its own. */
  pasted?: boolean;
}

export interface Tile {
  name: string;
  /** Its cell in the goal. Cells are numbered row by row, from 0. */
  home: number;
}

/** A puzzle that was read, in the engine's own spelling, and all that it takes no search to know. */
export interface Position extends Puzzle {
  board: string;
  size: string;
  rows: number;
  cols: number;
  tiles: Tile[];
  /** The goal, written out as a board is. */
  target: string;
  solved: boolean;
  /** Only for an unsolvable board: what to do, two cells to swap, and a goal that it can reach. */
  remedy: { advice: string; swap: [number, number] | null; goal: string | null } | null;
  notes: string[];
}

export interface Slide {
  /** Where the tile stands before it slides. */
  cell: number;
  words: string;
}

export interface Solution {
  slides: Slide[];
  optimal: boolean;
  lower_bound: number;
}

export interface TreeNode {
  id: number;
  children: number[];
  board: (number | string)[];
  move: string | null;
  g: number;
  h: number;
  f: number;
  turn: number | null;
  status: "open" | "closed" | "duplicate" | "goal";
}

/** What each kind of job is told, and what it gives. */
export interface Jobs {
  solve: [{ seconds: number }, Solution];
  scramble: [{ depth?: string; seed: number }, string];
  compare: [
    { heuristics: string[]; algorithms: string[]; count?: number; depth?: string },
    { table: string; chart: string },
  ];
  step: [
    { heuristic: string; turn: number },
    { tree: { nodes: TreeNode[]; cols: number }; svg: string; last_turn: number },
  ];
}

export type Reply<T> = { result: T } | { error: string };

export interface Progress {
  message: string;
  /** From 0 to 1, if it is known. */
  share?: number;
}

export type FromWorker = Progress | { reply: Reply<unknown>; isSpent: boolean };
