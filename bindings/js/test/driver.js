// The driver of the shared cases. It passes each request through the package's own objects, on this thread or in a worker.

import { readFileSync } from "node:fs";
import { load, QuarryError, startWorker } from "quarry-maps";

/** @param {string} name */
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name */
const snakeCase = (name) => name.replace(/[A-Z]|\d+$/g, (start) => `_${start.toLowerCase()}`);

/**
 * Renames the fields of a value, and converts its bytes.
 * @param {any} value
 * @param {(name: string) => string} rename
 * @param {(bytes: any) => unknown} convert
 * @returns {any}
 */
function translate(value, rename, convert) {
  if (Array.isArray(value)) return value.map((item) => translate(item, rename, convert));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([name, field]) => {
    if (name === "legend" || name === "weights") return [name, field];
    return [rename(name), name === "bytes" ? convert(field) : translate(field, rename, convert)];
  });
  return Object.fromEntries(fields);
}

/** @type {any} */
const quarry = process.argv[2] === "worker" ? await startWorker() : await load();
const held = new Map();
/** @type {Record<string, string>} */
const makes = { learn: "model", load_model: "model", world: "world", match: "match", load_match: "match" };

/** @param {any} line */
async function perform({ call, handle, ...fields }) {
  if (call === "free") return quarry.call("free", { handle });
  const kind = ["model", "world", "match"].find((name) => name in fields);
  const owner = kind ? held.get(fields[kind]) : quarry;
  const method = owner[camelCase(call.replace(`_${kind}`, ""))];
  const request = translate(fields, camelCase, (text) => Buffer.from(text, "base64"));
  if (!method) return quarry.call(call, request); // the handle is of another kind
  if (kind) delete request[kind];
  const result = await method(request);
  if (!result.handle) return result;
  held.set(result.handle, result);
  const { handle: made, state, ...rest } = result;
  return state ?? { [makes[call]]: made, ...rest };
}

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const { id, ...request } = JSON.parse(line);
  const bigSeed = /"seed":(\d{16,})/.exec(line);
  if (bigSeed) request.seed = BigInt(bigSeed[1]);
  try {
    const result = translate(await perform(request), snakeCase, (bytes) => Buffer.from(bytes).toString("base64"));
    const text = JSON.stringify({ id, result }, (_, value) => (typeof value === "bigint" ? `big:${value}` : value));
    console.log(text.replace(/"big:(\d+)"/, "$1"));
  } catch (error) {
    if (!(error instanceof QuarryError)) throw error;
    console.log(JSON.stringify({ id, error: { status: error.status, message: error.message, file: error.file, line: error.line } }));
  }
}
