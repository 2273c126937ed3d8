// Starts the page, and follows its address and its three modes.

import * as address from "./address";
import "./astar";
import "./compare";
import { byId, onClick, sentence, speak } from "./dom";
import { editing } from "./editing";
import * as engine from "./engine";
import { listen } from "./gestures";
import { showProblem } from "./jobs";
import "./picture";
import { playing } from "./play";
import { solving } from "./solve";
import { MODES, board, mode, onDraw, setMode, setPosition } from "./state";

const EXAMPLE = { board: "4 1 3/7 2 6/5 8 0", goal: "last" };
const HOW_TO_EDIT = "To swap two tiles, tap both, or drag one.";
const HOW_TO_PLAY = "Tap or swipe a tile, or use the arrow keys.";

function followAddress(): void {
  const wanted = address.read();
  let problem: string | undefined;
  try {
    setPosition(engine.read(wanted.puzzle ?? EXAMPLE), "address");
  } catch (error) {
    setPosition(engine.read(EXAMPLE), "address");
    problem = `This link’s puzzle cannot be read, so an example is shown. ${sentence(error)}`;
  }
  setMode(MODES.find((one) => one === wanted.mode) ?? "solve");
  if (!problem) return;
  address.leave();
  showProblem(problem);
}

onDraw(() => {
  document.body.className = mode;
  byId("how").textContent = mode === "play" ? HOW_TO_PLAY : HOW_TO_EDIT;
  byId("copy-link").textContent = "Copy the link";
  for (const one of MODES) byId(`to-${one}`).setAttribute("aria-current", String(one === mode));
});

onClick("copy-link", async () => {
  try {
    await navigator.clipboard.writeText(address.flush());
    speak((byId("copy-link").textContent = "Copied"));
  } catch {
    showProblem("the browser does not let this page copy. Copy the link from the address bar");
  }
});

engine.load().then(
  () => {
    followAddress();
    addEventListener("hashchange", followAddress);
    addEventListener("pagehide", address.flush);
    for (const one of MODES) onClick(`to-${one}`, () => setMode(one));
    listen(board, () => ({ solve: solving, play: playing, compare: editing })[mode]);
    byId("loading").hidden = true;
    byId("page").hidden = false;
  },
  (problem) =>
    (byId("loading").textContent = `The solver could not be loaded. ${sentence(problem)}`),
);
