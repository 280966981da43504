// The package's entry in browsers. types.d.ts documents it.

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
  if (typeof wasm === "string" || wasm instanceof URL) return download(wasm);
  if (wasm !== undefined) return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm);
  ownModule ??= download(new URL("./quarry.wasm", import.meta.url));
  try {
    return await ownModule;
  } catch (error) {
    ownModule = undefined; // so that it can be tried again
    throw error;
  }
}

/** @param {string | URL} url */
async function download(url) {
  const response = await fetch(url);
  const type = response.headers.get("Content-Type");
  if (!response.ok || type?.startsWith("text/html")) {
    throw new Error(`Quarry's module is not at ${url}; serve quarry-maps/quarry.wasm, and give its address as the option "wasm"`);
  }
  // Only a server that names the type lets the browser compile during the download, and keep the result.
  return type === "application/wasm" ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** @type {typeof import("./types.js").load} */
export async function load({ wasm } = {}) {
  return startLocal(await compile(wasm));
}

/** @type {typeof import("./types.js").startWorker} */
export async function startWorker({ wasm, worker: script } = {}) {
  const module = await compile(wasm);
  // Bundlers find the worker's script only if it is written in just this way.
  const worker = script
    ? new Worker(script, { type: "module" })
    : new Worker(new URL("./worker-browser.js", import.meta.url), { type: "module" });
  const missing = `Quarry's worker did not start; serve quarry-maps/worker, and give its address as the option "worker"`;
  return startRemote(module, {
    post: (message) => worker.postMessage(message),
    listen(onLine, onError) {
      worker.onmessage = (event) => onLine(event.data);
      worker.onerror = (event) => onError(new Error(event.message ?? missing));
    },
    keepAlive() {},
    stop: () => worker.terminate(),
  });
}
