// The size, the goal, and the dialog in which a board is typed.

import { BoardView, isGap } from "./board";
import { byId, element, onClick, onSubmit, sentence, speak } from "./dom";
import { read } from "./engine";
import { showProblem } from "./jobs";
import type { Position, Tile } from "./protocol";
import { goalNames, onChange, onDraw, position, setPosition, written } from "./state";

/** Other sizes come only from a text. */
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const NAMED = ["last", "first", "snail"];

const [rowsMenu, colsMenu] = [byId<HTMLSelectElement>("rows"), byId<HTMLSelectElement>("cols")];
const goalMenu = byId<HTMLSelectElement>("goal");
const [boardText, goalText] = [
  byId<HTMLTextAreaElement>("board-text"),
  byId<HTMLTextAreaElement>("goal-text"),
];
const dialog = byId<HTMLDialogElement>("text");
const target = new BoardView(byId("target"));

/** The goal that an entry of the menu stands for. A picture's pieces have their places' numbers. */
function goalFor(entry: string, rows: number, cols: number): string {
  const gap = { "top-left": 0, "top-right": cols - 1, "bottom-left": (rows - 1) * cols }[entry];
  if (gap === undefined) return entry === "typed" ? position.goal : entry;
  return written(
    Array.from({ length: rows * cols }, (_, at) => (at === gap ? 0 : at + 1)),
    cols,
  );
}

/** A reader of the screen hears what the page shows of a new puzzle. */
function begin(next: Position): void {
  setPosition(next, "new");
  const notes = next.notes.map(sentence).join(" ");
  speak(`The board is ${next.board}. ${notes} ${next.remedy ? "It is unsolvable." : ""}`);
}

/** Where the goal has other tiles, the board's lowest becomes the goal's lowest, and so on. */
export function setGoal(goal: string): void {
  const { board, size, cols, tiles } = position;
  const inOrder = (all: Tile[]): Tile[] =>
    all
      .filter((it) => !isGap(it))
      .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const [old, wanted] = [inOrder(tiles), inOrder(read({ goal, size }).tiles)];
  const renamed = written(
    tiles.map((tile) => wanted[old.indexOf(tile)]?.name ?? 0),
    cols,
  );
  const notes = renamed === board ? [] : ["the tiles are numbered anew for this goal"];
  begin({ ...read({ board: renamed, goal, size }), notes });
}

function resize(): void {
  const [rows, cols] = [Number(rowsMenu.value), Number(colsMenu.value)];
  const size = `${rows}x${cols}`;
  try {
    begin(read({ goal: goalFor(goalMenu.value, rows, cols), size }));
  } catch {
    begin({ ...read({ goal: "last", size }), notes: ["the typed goal does not fit this size"] });
  }
}

/** Throws what is wrong with the texts. */
function use(board: string, goal: string): void {
  const link = /^\s*https?:\S*(#\S*board=\S+)\s*$/.exec(board)?.[1];
  if (link) {
    location.hash = link;
    return;
  }
  try {
    begin(read({ board, goal, size: position.size, pasted: true }));
  } catch (problem) {
    const advice = "If the board is right, change the goal: “last” is the usual one";
    throw goal.includes("/") ? new Error(`${sentence(problem)} ${advice}`) : problem;
  }
}

onDraw(() => {
  const { rows, cols, goal } = position;
  for (const [menu, side] of [
    [rowsMenu, rows],
    [colsMenu, cols],
  ] as const) {
    if (menu.value === String(side)) continue;
    const sides = [...new Set([...SIDES, side])].toSorted((a, b) => a - b);
    menu.replaceChildren(...sides.map((one) => new Option(String(one))));
    menu.value = String(side);
  }
  const entries = [...NAMED, "top-left", "top-right", "bottom-left"];
  goalMenu.value = entries.find((entry) => goalFor(entry, rows, cols) === goal) ?? "typed";
  target.show(
    goalNames().map((name, home) => ({ name, home })),
    cols,
  );
  target.root.setAttribute("aria-label", `The goal: ${position.target}`);
  byId("notes").replaceChildren(...position.notes.map((note) => element("li", sentence(note))));
});

rowsMenu.addEventListener("change", resize);
colsMenu.addEventListener("change", resize);
goalMenu.addEventListener("change", () =>
  setGoal(goalFor(goalMenu.value, position.rows, position.cols)),
);

// A draft stays in the dialog until the board changes.
onChange(() => {
  const { rows, size, board, goal } = position;
  boardText.value = (rows === 1 ? `${size}\n` : "") + board.replaceAll("/", "\n");
  goalText.value = goal;
  byId("text-error").hidden = true;
  dialog.close();
});
onClick("open-text", () => {
  dialog.showModal();
  boardText.select();
});
onClick("close-text", () => dialog.close());
onSubmit("text-form", () => {
  try {
    use(boardText.value, goalText.value);
    dialog.close();
  } catch (problem) {
    byId("text-error").hidden = false;
    byId("text-error").textContent = sentence(problem);
  }
});

// Outside a field, pasting needs no dialog.
addEventListener("paste", ({ target: into, clipboardData }) => {
  const text = clipboardData?.getData("text");
  if (!text || dialog.open || into instanceof HTMLInputElement) return;
  try {
    use(text, position.goal);
  } catch (problem) {
    showProblem(problem);
  }
});
