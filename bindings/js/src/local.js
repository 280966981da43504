// Quarry on the caller's own thread.

import { startEngine } from "./engine.js";
import { quarryObject } from "./objects.js";
import { encodeRequest, resultOf } from "./wire.js";

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<import("./types.js").Quarry>}
 */
export async function startLocal(module) {
  let answer = "";
  const engine = await startEngine(module, (line) => {
    answer = line;
  });
  return quarryObject((head, request = {}, options) => {
    if (options?.signal || options?.onProgress) throw new TypeError("signal and onProgress need a worker; use startWorker");
    engine.call(encodeRequest(head, request));
    return resultOf(JSON.parse(answer), request);
  });
}
