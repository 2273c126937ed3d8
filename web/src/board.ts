// Draws a board. Its cells stay in place, and the tiles are written into them.

import { element } from "./dom";
import type { Tile } from "./protocol";

const SLIDE_MS = 160;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function isGap(tile: Tile | undefined): boolean {
  return tile?.name === "0" || tile?.name === "_";
}

export function called(tile: Tile | undefined): string {
  return isGap(tile) ? "the gap" : (tile?.name ?? "");
}

export function swapped(tiles: Tile[], one: number, other: number): Tile[] {
  return tiles.with(one, tiles[other]!).with(other, tiles[one]!);
}

export class BoardView {
  tiles: Tile[] = [];
  cols = 0;
  cells: HTMLElement[] = [];

  constructor(readonly root: HTMLElement) {}

  get gap(): number {
    return this.tiles.findIndex(isGap);
  }

  /** The rows and the columns from one cell to another. */
  offset(from: number, to: number): [number, number] {
    const { cols } = this;
    return [Math.floor(to / cols) - Math.floor(from / cols), (to % cols) - (from % cols)];
  }

  /** The cell that lies this far from another, if there is one. */
  beside(cell: number, [down, right]: [number, number]): number | undefined {
    const [other, col] = [cell + down * this.cols + right, (cell % this.cols) + right];
    return other in this.cells && col >= 0 && col < this.cols ? other : undefined;
  }

  /** Tiles glide from where they were. Those that stand as in `goal` are marked. */
  show(tiles: Tile[], cols: number, goal: string[] = []): void {
    const isSameShape = cols === this.cols && tiles.length === this.tiles.length;
    const before = isSameShape ? this.tiles : [];
    [this.tiles, this.cols] = [tiles, cols];
    if (!isSameShape) this.makeCells();
    for (const [at, tile] of tiles.entries()) {
      const cell = this.cells[at]!;
      const face = cell.firstElementChild as HTMLElement;
      cell.className = isGap(tile) ? "gap" : goal[at] === tile.name ? "home" : "";
      cell.removeAttribute("aria-selected");
      face.firstElementChild!.textContent = isGap(tile) ? "gap" : tile.name;
      const [homeRow, homeCol] = this.offset(0, tile.home);
      face.style.setProperty("--home-row", String(homeRow));
      face.style.setProperty("--home-col", String(homeCol));
      if (before[at]?.name === tile.name || isGap(tile) || lessMotion.matches) continue;
      const hasLeft = (old: Tile, cell: number): boolean =>
        old.name === tile.name && tiles[cell]?.name !== tile.name;
      const from = before.findIndex(hasLeft);
      if (from >= 0) {
        const [down, right] = this.offset(at, from);
        const translate = [`${100 * right}% ${100 * down}%`, "0 0"];
        cell.animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
      }
    }
  }

  /** Shows which tile is to slide into the gap. */
  pointAt(cell: number): void {
    const [down, right] = this.offset(cell, this.gap);
    const way = down ? (down > 0 ? "down" : "up") : right > 0 ? "right" : "left";
    this.cells[cell]?.classList.add("marked", way);
  }

  private makeCells(): void {
    const { root, cols } = this;
    const [rows, isGrid] = [this.tiles.length / cols, root.getAttribute("role") === "grid"];
    this.cells = this.tiles.map(() => element("div", element("div", element("span"))));
    const lines = Array.from({ length: rows }, (_, row) =>
      element("div", ...this.cells.slice(row * cols, (row + 1) * cols)),
    );
    if (isGrid) {
      for (const line of lines) line.setAttribute("role", "row");
      for (const [at, cell] of this.cells.entries()) {
        cell.setAttribute("role", "gridcell");
        cell.tabIndex = at === 0 ? 0 : -1;
      }
    }
    root.style.setProperty("--rows", String(rows));
    root.style.setProperty("--cols", String(cols));
    const hadFocus = root.contains(document.activeElement);
    root.replaceChildren(...lines);
    if (hadFocus) this.cells[0]?.focus();
  }
}
