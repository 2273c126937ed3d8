// Runs jobs off the page's thread. The first message is the compiled engine, and each other a job.

import { type InitOutput, initSync, work } from "../generated/engine";
import type { FromWorker } from "./protocol";

/** WebAssembly never gives memory back, so a worker that has more than this is replaced. */
const MAX_IDLE_BYTES = 100e6;
const NO_MEMORY =
  "the browser ran out of memory. Try an easier board, or IDA*, which needs next to none";

const send = (message: FromWorker): void => postMessage(message);
Object.assign(globalThis, {
  report: (message: string, share?: number) => send({ message, share }),
});

let module: WebAssembly.Module;
let engine: InitOutput | undefined;

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  try {
    if (typeof data !== "string") {
      module = data;
      return;
    }
    engine ??= initSync({ module });
    const reply = JSON.parse(work(data));
    send({ reply, isSpent: engine.memory.buffer.byteLength > MAX_IDLE_BYTES });
  } catch (error) {
    // The engine stops with a trap when it is refused memory.
    const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    send({ reply: { error: isMemory ? NO_MEMORY : String(error) }, isSpent: true });
  }
});
