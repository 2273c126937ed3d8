// Steps through A*, one expansion at a time. The engine draws the tree as it stood at each.

import { byId, counted, element, onClick, onSubmit, speak } from "./dom";
import * as jobs from "./jobs";
import type { Jobs, TreeNode } from "./protocol";
import { onChange, onDraw, position, scramble, written } from "./state";
import { Stepper } from "./stepper";

const STEP_MS = 1200;
const EASY_DEPTH = 6;
const OPEN_SHOWN = 6;

const menu = byId<HTMLSelectElement>("astar-heuristic");
const stepper = new Stepper(byId("search-steps"), STEP_MS, async (isPlaying) => {
  if ((await showTurn(stepper.at)) && !isPlaying) speak(byId("turn").textContent);
});

async function restart(): Promise<boolean> {
  stepper.pause();
  const shown = await showTurn(0);
  if (shown) stepper.reset(shown.last_turn);
  return shown !== undefined;
}

async function start(): Promise<void> {
  if (!(await restart())) return;
  byId("turn").focus();
  byId("search").scrollIntoView({ block: "start" });
}

async function showTurn(turn: number): Promise<Jobs["step"][1] | undefined> {
  const found = await jobs.run("Searching", position, "step", { heuristic: menu.value, turn });
  if (!found) return undefined;
  const { nodes, cols } = found.tree;
  const isOver = turn === found.last_turn;
  const isCurrent = (node: TreeNode): boolean =>
    isOver ? node.status === "goal" : node.turn === turn;
  const current = turn === 0 ? nodes[0] : nodes.find(isCurrent);
  byId("search").hidden = false;
  byId("turn").textContent = narration(turn, current);
  showTree(found.svg, current);

  // In the order in which A* takes them.
  const open = nodes
    .filter((node) => node.status === "open")
    .toSorted((a, b) => a.f - b.f || a.h - b.h || b.id - a.id);
  const row = ({ board, g, h, f }: TreeNode): HTMLElement =>
    element(
      "tr",
      element("th", written(board, cols)),
      ...[g, h, f].map((cost) => element("td", String(cost))),
    );
  const cut = open.length > OPEN_SHOWN ? `, of which these ${OPEN_SHOWN} are first` : "";
  byId("open-count").textContent = `The open list has ${counted(open.length, "board")}${cut}`;
  byId("open-list").replaceChildren(...open.slice(0, OPEN_SHOWN).map(row));
  return found;
}

function narration(turn: number, node: TreeNode | undefined): string {
  if (!node)
    return "The search goes on, but its tree is too big to draw. Try an easier board, or a better heuristic.";
  const costs = `g = ${node.g}, h = ${node.h} and f = ${node.f}`;
  if (turn === 0) return `At first only the start is open, with ${costs}.`;
  if (node.status === "goal") {
    return `The best open board is the goal, with ${costs}. No other has a lower f, so no solution is shorter.`;
  }
  const which = node.move ? `the board after “${node.move}”` : "the start";
  return `Turn ${turn}: A* expands ${which}, with ${costs}, and generates ${counted(node.children.length, "board")}.`;
}

/** Scrolls the tree, and not the page, to the current node. */
function showTree(svg: string, current: TreeNode | undefined): void {
  const frame = byId("tree");
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.classList.add("drawing");
  frame.replaceChildren(picture);
  const card = picture.querySelector(`#n${current?.id}`);
  if (!card) return;
  card.classList.add("current");
  const [inner, outer] = [card.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(
    inner.x + inner.width / 2 - outer.x - outer.width / 2,
    inner.y - outer.y - outer.height / 4,
  );
}

onChange(() => (byId("search").hidden = true));
onDraw(() => stepper.pause());
onSubmit("astar", start);
onClick("astar-easy", async () => (await scramble(EASY_DEPTH)) && start());
menu.addEventListener("change", () => byId("search").hidden || restart());
jobs.onStart((kind) => kind === "step" || stepper.pause());
