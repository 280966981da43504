// Runs the WebAssembly module, which takes and gives lines of JSON. Its other half is reactor/main.go.

import { wasiImports } from "./wasi.js";

/**
 * @typedef {object} Engine
 * @property {(request: string) => void} call Answers a request before it returns.
 * @property {(request: string) => void} add Puts a request in the queue.
 * @property {(milliseconds: number) => boolean} work Does the queue's requests for a time, and reports whether any is left.
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A request up to this length is given room for its worst case in UTF-8, which is quicker than measuring it. */
const shortRequest = 4096;

/**
 * Starts a new instance of the module.
 * @param {WebAssembly.Module} module
 * @param {(line: string) => void} tell Is given each answer and line of progress.
 * @returns {Promise<Engine>}
 */
export async function startEngine(module, tell) {
  let request = "";
  let view = new DataView(new ArrayBuffer(0));
  let buffer = new Uint8Array(0);
  /** @type {Error | undefined} */
  let crash;

  function memory() {
    if (buffer.length === 0) {
      // The memory has grown, which empties the views of it.
      const grown = /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
      buffer = new Uint8Array(grown);
      view = new DataView(grown);
    }
    return view;
  }

  /** @param {number} address It is negative past 2 GB. @param {number} size */
  const bytesAt = (address, size) => new Uint8Array(memory().buffer, address >>> 0, size);

  const quarry = {
    /** @param {number} address @param {number} room */
    readRequest: (address, room) => encoder.encodeInto(request, bytesAt(address, room)).written,

    /** @param {number} address @param {number} size */
    writeLine: (address, size) => tell(decoder.decode(bytesAt(address, size))),

    /**
     * @param {number} name @param {number} nameSize
     * @param {number} text @param {number} size
     * @param {number} out @param {number} room
     */
    decodeCharset(name, nameSize, text, size, out, room) {
      const charset = decoderFor(decoder.decode(bytesAt(name, nameSize)));
      if (charset) return encoder.encodeInto(charset.decode(bytesAt(text, size)), bytesAt(out, room)).written;
      bytesAt(out, room).set(bytesAt(text, size));
      return size;
    },
  };
  const instance = await WebAssembly.instantiate(module, { quarry, wasi_snapshot_preview1: wasiImports(module, bytesAt, memory) });
  const exports = /** @type {Record<string, (n?: number) => number>} */ (instance.exports);

  /** @param {string} name @param {number} [argument] */
  function run(name, argument) {
    if (crash) throw crash;
    try {
      return exports[name](argument);
    } catch (cause) {
      crash = new Error(`Quarry has stopped, and must be loaded again: ${cause}`, { cause });
      throw crash;
    } finally {
      request = "";
    }
  }

  /** @param {string} name @param {string} text */
  function send(name, text) {
    request = text;
    run(name, text.length <= shortRequest ? 3 * text.length : encoder.encode(text).length);
  }

  run("_initialize");
  return {
    call: (text) => send("call", text),
    add: (text) => send("add", text),
    work: (milliseconds) => run("work", milliseconds) !== 0,
  };
}

/** @param {string} charset */
function decoderFor(charset) {
  try {
    return new TextDecoder(charset);
  } catch {
    return undefined;
  }
}
