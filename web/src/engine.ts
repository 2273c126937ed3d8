// The engine runs twice: here, where it only reads boards, and in a worker, where it searches.

import init, * as native from "../generated/engine";
import packed from "../generated/engine.bin?url";
import type { FromWorker, Jobs, Position, Progress, Puzzle, Reply } from "./protocol";
// Its code comes with the page's, so that a new one starts even after the network is gone.
import Searcher from "./worker?worker&inline";

let module: WebAssembly.Module;
let worker: Worker;
/** Ends the job that is running. */
let settle: ((reply?: Reply<unknown>) => void) | undefined;
let onProgress: (progress: Progress) => void;

export async function load(): Promise<void> {
  const response = await fetch(packed);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  module = await WebAssembly.compile(await unpacked.arrayBuffer());
  worker = newWorker();
  await init({ module_or_path: module });
}

function resultOf<T>(reply: Reply<T>): T {
  if ("error" in reply) throw new Error(reply.error);
  return reply.result;
}

/** Throws an error whose message tells what is wrong with the puzzle. */
export function read(puzzle: Puzzle): Position {
  // JSON can hold half a character, which Rust's strings cannot.
  const whole = (_: string, it: unknown): unknown =>
    typeof it === "string" ? it.replace(/\p{Surrogate}/gu, "\ufffd") : it;
  return resultOf(JSON.parse(native.read(JSON.stringify(puzzle, whole))));
}

/** Gives nothing if the job is cancelled, as it is by the next one. */
export async function run<Kind extends keyof Jobs>(
  { board, goal, size }: Puzzle,
  kind: Kind,
  task: Jobs[Kind][0],
  watch: (progress: Progress) => void,
): Promise<Jobs[Kind][1] | undefined> {
  cancel();
  onProgress = watch;
  worker.postMessage(JSON.stringify({ puzzle: { board, goal, size }, task: { [kind]: task } }));
  const reply = await new Promise<Reply<unknown> | undefined>((resolve) => (settle = resolve));
  return reply && (resultOf(reply) as Jobs[Kind][1]);
}

/** A static host gives a page no memory to share with a worker, so a search is ended from outside. */
export function cancel(): void {
  if (settle) end(undefined, true);
}

function end(reply: Reply<unknown> | undefined, isSpent: boolean): void {
  settle?.(reply);
  settle = undefined;
  if (isSpent) {
    worker.terminate();
    worker = newWorker();
  }
}

function newWorker(): Worker {
  const made = new Searcher();
  made.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
    if (made !== worker) return;
    if ("reply" in data) end(data.reply, data.isSpent);
    else onProgress(data);
  });
  made.postMessage(module);
  return made;
}
