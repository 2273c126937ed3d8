// Runs the engine's jobs behind a progress bar with a cancel button, and shows what goes wrong.

import { byId, onClick, sentence, speak } from "./dom";
import * as engine from "./engine";
import type { Jobs, Progress, Puzzle } from "./protocol";

/** A job that is over sooner shows no bar. */
const PATIENCE_MS = 250;

/** What had the focus before a bar appeared. */
let opener: HTMLElement | null = null;
const startWatchers: ((kind: keyof Jobs) => void)[] = [];

/** Whatever starts jobs by itself must stop when another begins, or it would cancel that one. */
export function onStart(watch: (kind: keyof Jobs) => void): void {
  startWatchers.push(watch);
}

export function showProblem(problem: unknown): void {
  opener = document.activeElement as HTMLElement | null;
  byId("problem").hidden = false;
  byId("problem-text").textContent = sentence(problem);
}

export function clearProblem(): void {
  if (byId("problem").contains(document.activeElement)) opener?.focus();
  byId("problem").hidden = true;
}

/** Gives nothing if the job failed or was cancelled. `title` says what is being done. */
export async function run<Kind extends keyof Jobs>(
  title: string,
  puzzle: Puzzle,
  kind: Kind,
  task: Jobs[Kind][0],
): Promise<Jobs[Kind][1] | undefined> {
  const show = ({ message, share }: Progress): void => {
    byId("busy-text").textContent = message ? `${title}: ${message}` : `${title}…`;
    if (share === undefined) byId("busy-share").removeAttribute("value");
    else byId<HTMLProgressElement>("busy-share").value = share;
  };
  for (const watch of startWatchers) watch(kind);
  clearProblem();
  show({ message: "" });
  opener = document.activeElement as HTMLElement | null;
  const timer = setTimeout(() => {
    byId("busy").hidden = false;
    speak(`${title}. Escape cancels.`);
  }, PATIENCE_MS);
  try {
    return await engine.run(puzzle, kind, task, show);
  } catch (problem) {
    showProblem(problem);
    return undefined;
  } finally {
    clearTimeout(timer);
    if (byId("busy").contains(document.activeElement)) opener?.focus();
    byId("busy").hidden = true;
  }
}

function cancel(): void {
  if (!byId("busy").hidden) speak("Cancelled.");
  engine.cancel();
}

onClick("cancel", cancel);
onClick("dismiss", clearProblem);
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  cancel();
  clearProblem();
});
