// Keeps the puzzle in the address, after the `#`, which a browser sends to no server.

import type { Puzzle } from "./protocol";

/** Browsers refuse a page that rewrites its address many times a second. */
const REWRITE_MS = 350;

let wanted = "";
let timer: number | undefined;

/** An address that says nothing of a puzzle gives none. */
export function read(): { puzzle?: Puzzle; mode: string | null } {
  leave();
  const fields = new URLSearchParams(location.hash.slice(1));
  const [board, goal, size] = ["board", "goal", "size"].map(
    (name) => fields.get(name) || undefined,
  );
  const puzzle = board || goal || size ? { board, goal: goal ?? "last", size } : undefined;
  return { puzzle, mode: fields.get("mode") };
}

/** If it `isNewEntry`, the Back button returns to the puzzle before. */
export function write(
  { board, goal, size }: Required<Omit<Puzzle, "pasted">>,
  mode: string,
  isNewEntry: boolean,
): void {
  if (isNewEntry) flush();
  const fields = new URLSearchParams({ board, goal, size, mode });
  wanted = `#${fields.toString().replaceAll("%2F", "/")}`;
  if (isNewEntry && wanted !== location.hash) history.pushState(null, "", wanted);
  else timer ??= setTimeout(flush, REWRITE_MS);
}

/** Leaves the address as it is, until the next change. */
export function leave(): void {
  clearTimeout(timer);
  timer = undefined;
}

/** Brings the address up to date, and gives it. */
export function flush(): string {
  if (timer !== undefined) history.replaceState(null, "", wanted);
  leave();
  return location.href;
}
