// Turns pointers and keys on the board into what the user means.

import type { BoardView } from "./board";

/** Rows down, and columns to the right. */
export type Way = [number, number];

export const ARROWS: Record<string, Way> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** A pointer that moves fewer pixels has only tapped. */
const SLACK = 10;

export interface Gestures {
  /** A click, a tap, Enter or Space. */
  tap(cell: number): void;
  /** With this, tiles follow the pointer. */
  drop?(from: number, to: number): void;
  swipe?(cell: number, way: Way): void;
  /** Without this, arrow keys move the focus. */
  arrow?(way: Way): void;
}

export function listen(board: BoardView, gestures: () => Gestures): void {
  const { root } = board;
  const cellOf = (target: unknown): number =>
    board.cells.findIndex((cell) => cell.contains(target as Node | null));
  let held: { cell: number; x: number; y: number } | undefined;
  let hasMoved = false;

  const letGo = (): void => {
    if (held) board.cells[held.cell]?.style.removeProperty("transform");
    root.querySelector(".held")?.classList.remove("held");
    held = undefined;
  };

  root.addEventListener("pointerdown", ({ target, clientX: x, clientY: y, isPrimary, button }) => {
    letGo();
    hasMoved = false;
    if (isPrimary && button === 0 && cellOf(target) >= 0) held = { cell: cellOf(target), x, y };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!held) return;
    const [right, down] = [clientX - held.x, clientY - held.y];
    hasMoved ||= Math.hypot(right, down) > SLACK;
    const [{ swipe }, cell] = [gestures(), board.cells[held.cell]];
    if (hasMoved && swipe) {
      const isLevel = Math.abs(right) > Math.abs(down);
      swipe(held.cell, isLevel ? [0, Math.sign(right)] : [Math.sign(down), 0]);
      letGo();
    } else if (hasMoved && cell) {
      cell.classList.add("held");
      cell.style.transform = `translate(${right}px, ${down}px)`;
    }
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    const from = held?.cell;
    letGo();
    const to = cellOf(document.elementFromPoint(clientX, clientY));
    if (from !== undefined && hasMoved && to >= 0 && to !== from) gestures().drop?.(from, to);
    // The click that follows a drag is no tap. A screen reader's click comes by itself, and is one.
    setTimeout(() => (hasMoved = false));
  });
  addEventListener("pointercancel", letGo);
  // A browser would take a swipe for a fling, and the next tap for the wish to stop it.
  root.addEventListener(
    "touchmove",
    (event) => event.touches.length === 1 && event.preventDefault(),
  );
  root.addEventListener("click", ({ target }) => {
    if (!hasMoved && cellOf(target) >= 0) gestures().tap(cellOf(target));
  });

  // The board is one stop for the Tab key.
  root.addEventListener("focusin", ({ target }) => {
    for (const cell of board.cells) cell.tabIndex = cell === target ? 0 : -1;
  });
  root.addEventListener("keydown", (event) => {
    const [cell, way, { tap, arrow }] = [cellOf(event.target), ARROWS[event.key], gestures()];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (way && arrow) arrow(way);
    else if (way) board.cells[board.beside(cell, way) ?? cell]?.focus();
    else if (event.key === "Enter" || event.key === " ") tap(cell);
    else return;
    event.preventDefault();
  });
}
