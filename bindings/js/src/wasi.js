// The little of WASI that Go's runtime needs: clocks, randomness, an error stream, and a disk with nothing on it.

const errno = { none: 0, badFile: 8, noSuchFile: 44, unsupported: 52 };
const rootFolder = 3; // the first descriptor after the standard streams
const realTimeClock = 0;

/**
 * Returns the functions that a module imports from WASI.
 * @param {WebAssembly.Module} module
 * @param {(address: number, size: number) => Uint8Array<ArrayBuffer>} bytesAt
 * @param {() => DataView} memory
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiImports(module, bytesAt, memory) {
  let said = "";

  /** @param {number} count @param {number} size */
  function emptyList(count, size) {
    memory().setUint32(count, 0, true);
    memory().setUint32(size, 0, true);
    return errno.none;
  }

  /** @type {Record<string, Function>} */
  const functions = {
    args_sizes_get: emptyList,
    environ_sizes_get: emptyList,
    sched_yield: () => errno.none,
    path_open: () => errno.noSuchFile,
    path_filestat_get: () => errno.noSuchFile,

    /** @param {number} clock @param {bigint} _precision @param {number} out */
    clock_time_get(clock, _precision, out) {
      const milliseconds = clock === realTimeClock ? Date.now() : performance.now() + 1; // Go refuses a time of 0
      const nanoseconds = milliseconds * 1e6;
      memory().setUint32(out, nanoseconds % 2 ** 32, true);
      memory().setUint32(out + 4, nanoseconds / 2 ** 32, true);
      return errno.none;
    },

    /** @param {number} address @param {number} size */
    random_get(address, size) {
      crypto.getRandomValues(bytesAt(address, size));
      return errno.none;
    },

    /**
     * JavaScript cannot sleep, so this returns at once with no events, and Go asks again.
     * @param {number} _in @param {number} _out @param {number} _count @param {number} events
     */
    poll_oneoff(_in, _out, _count, events) {
      memory().setUint32(events, 0, true);
      return errno.none;
    },

    /** @param {number} file @param {number} out */
    fd_prestat_get(file, out) {
      if (file !== rootFolder) return errno.badFile;
      memory().setUint32(out, 0, true);
      memory().setUint32(out + 4, "/".length, true);
      return errno.none;
    },

    /** @param {number} _file @param {number} out */
    fd_prestat_dir_name(_file, out) {
      memory().setUint8(out, "/".charCodeAt(0));
      return errno.none;
    },

    /**
     * Only Go's runtime writes, to say why it is about to stop.
     * @param {number} _file @param {number} parts @param {number} count @param {number} out
     */
    fd_write(_file, parts, count, out) {
      let written = 0;
      for (let part = parts; part < parts + 8 * count; part += 8) {
        const bytes = bytesAt(memory().getUint32(part, true), memory().getUint32(part + 4, true));
        said += new TextDecoder().decode(bytes);
        written += bytes.length;
      }
      memory().setUint32(out, written, true);
      return errno.none;
    },

    proc_exit() {
      throw new Error(said.split("\n\n")[0]);
    },
  };
  const names = WebAssembly.Module.imports(module).map((entry) => entry.name);
  return Object.fromEntries(names.map((name) => [name, functions[name] ?? (() => errno.unsupported)]));
}
