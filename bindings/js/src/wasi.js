// The little of WASI that Go's runtime needs: clocks, randomness, an error stream, and a disk with nothing on it.

const errno = { none: 0, badFile: 8, noSuchFile: 44, unsupported: 52 };
const rootFolder = 3; // the first descriptor after the standard streams
const realTimeClock = 0;

/** The environment's one variable. With one thread, collecting garbage bit by bit only slows the work between the bits. */
const variable = new TextEncoder().encode("GODEBUG=gcstoptheworld=1\0");

/**
 * Returns the functions that a module imports from WASI.
 * @param {WebAssembly.Module} module
 * @param {(address: number, size: number) => Uint8Array<ArrayBuffer>} bytesAt
 * @param {() => DataView} memory
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiImports(module, bytesAt, memory) {
  let said = "";

  // An address past 2 GB arrives as a negative number.
  const read = (/** @type {number} */ address) => memory().getUint32(address >>> 0, true);
  const write = (/** @type {number} */ address, /** @type {number} */ value) => memory().setUint32(address >>> 0, value, true);

  /** @param {Uint8Array[]} list */
  const sizesOf = (list) => (/** @type {number} */ count, /** @type {number} */ size) => {
    write(count, list.length);
    write(size, list[0]?.length ?? 0);
    return errno.none;
  };

  /** @type {Record<string, Function>} */
  const functions = {
    args_sizes_get: sizesOf([]),
    environ_sizes_get: sizesOf([variable]),
    sched_yield: () => errno.none,
    path_open: () => errno.noSuchFile,
    path_filestat_get: () => errno.noSuchFile,

    /** @param {number} list @param {number} text */
    environ_get(list, text) {
      write(list, text);
      bytesAt(text, variable.length).set(variable);
      return errno.none;
    },

    /** @param {number} clock @param {bigint} _precision @param {number} out */
    clock_time_get(clock, _precision, out) {
      const milliseconds = clock === realTimeClock ? Date.now() : performance.now() + 1; // Go refuses a time of 0
      const nanoseconds = milliseconds * 1e6;
      write(out, nanoseconds % 2 ** 32);
      write(out + 4, nanoseconds / 2 ** 32);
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
      write(events, 0);
      return errno.none;
    },

    /** @param {number} file @param {number} out */
    fd_prestat_get(file, out) {
      if (file !== rootFolder) return errno.badFile;
      write(out, 0);
      write(out + 4, "/".length);
      return errno.none;
    },

    /** @param {number} _file @param {number} out */
    fd_prestat_dir_name(_file, out) {
      bytesAt(out, 1)[0] = "/".charCodeAt(0);
      return errno.none;
    },

    /**
     * Only Go's runtime writes, to say why it is about to stop.
     * @param {number} _file @param {number} parts @param {number} count @param {number} out
     */
    fd_write(_file, parts, count, out) {
      let written = 0;
      for (let part = parts; part < parts + 8 * count; part += 8) {
        const bytes = bytesAt(read(part), read(part + 4));
        said += new TextDecoder().decode(bytes);
        written += bytes.length;
      }
      write(out, written);
      return errno.none;
    },

    proc_exit() {
      throw new Error(said.split("\n\n")[0]);
    },
  };
  const names = WebAssembly.Module.imports(module).map((entry) => entry.name);
  return Object.fromEntries(names.map((name) => [name, functions[name] ?? (() => errno.unsupported)]));
}
