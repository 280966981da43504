// The package's entry in Node. types.d.ts documents it.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { startLocal } from "./local.js";
import { startRemote } from "./remote.js";

export { QuarryError } from "./wire.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let ownModule;

/**
 * @param {import("./types.js").LoadOptions["wasm"]} wasm
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(wasm) {
  if (wasm === undefined) return (ownModule ??= compile(new URL("./quarry.wasm", import.meta.url)));
  if (typeof wasm === "string" || wasm instanceof URL) return WebAssembly.compile(await readFile(wasm));
  return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm);
}

/** @type {typeof import("./types.js").load} */
export async function load({ wasm } = {}) {
  return startLocal(await compile(wasm));
}

/** @type {typeof import("./types.js").startWorker} */
export async function startWorker({ wasm, worker: script } = {}) {
  const module = await compile(wasm);
  // A flag such as --input-type is for the program's own text, and a worker that inherits it does not start.
  const worker = new Worker(script ?? new URL("./worker-node.js", import.meta.url), { execArgv: [] });
  return startRemote(module, {
    post: (message) => worker.postMessage(message),
    listen: (onLine, onError) => worker.on("message", onLine).on("error", onError),
    keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  });
}
