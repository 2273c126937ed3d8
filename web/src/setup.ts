// The size, the goal, and the dialog in which a board is typed.

import { BoardView } from "./board";
import { byId, element, onClick, onSubmit, sentence, speak } from "./dom";
import { read } from "./engine";
import { showProblem } from "./jobs";
import { goalNames, onDraw, position, setPosition, written } from "./state";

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
  if (gap === undefined) return entry === "typed" ? "last" : entry;
  return written(
    Array.from({ length: rows * cols }, (_, at) => (at === gap ? 0 : at + 1)),
    cols,
  );
}

/** Keeps the board, if it has the goal's tiles. */
export function setGoal(goal: string): void {
  const { board, size } = position;
  try {
    setPosition(read({ board, goal, size }), "new");
  } catch {
    const notes = [
      "that goal has other tiles, so the board starts anew. Your browser’s Back button restores it",
    ];
    setPosition({ ...read({ goal, size }), notes }, "new");
  }
}

function resize(): void {
  const [rows, cols] = [Number(rowsMenu.value), Number(colsMenu.value)];
  setPosition(read({ goal: goalFor(goalMenu.value, rows, cols), size: `${rows}x${cols}` }), "new");
}

function use(board: string, goal: string): void {
  setPosition(read({ board, goal, size: position.size, pasted: true }), "new");
  speak(`The board is ${position.board}. ${position.remedy ? "It is unsolvable." : ""}`);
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

onClick("open-text", () => {
  boardText.value = position.board.replaceAll("/", "\n");
  goalText.value = position.goal;
  byId("text-error").hidden = true;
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
