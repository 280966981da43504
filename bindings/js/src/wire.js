// Turns JavaScript's values into the protocol's JSON and back: camelCase names, bytes, and big seeds.

import { verbatim, wireNames } from "./calls.js";

const ownNames = new Map([...wireNames].map(([own, wire]) => [wire, own]));

/** A request that Quarry refused, or could not meet. */
export class QuarryError extends Error {
  /** @param {import("./protocol.js").Failure} failure */
  constructor({ message, status, file, line, cells }) {
    super(message);
    this.name = "QuarryError";
    this.status = status;
    this.file = file;
    this.line = line;
    this.cells = cells;
  }
}

/**
 * Returns the JSON of a request.
 * @param {string} envelope Its first fields, as JSON without the braces.
 * @param {unknown} request
 */
export function encodeRequest(envelope, request) {
  if (typeof request !== "object" || request === null || Array.isArray(request)) {
    throw new TypeError("a request must be an object with named fields");
  }
  return `{${envelope}${encodeFields(request)}}`;
}

/**
 * Returns the JSON of an object's fields, each after a comma.
 * @param {Record<string, any>} object
 */
function encodeFields(object) {
  let text = "";
  for (const name of Object.keys(object)) {
    if (object[name] !== undefined) text += keyOf(name) + encode(object[name], name);
  }
  return text;
}

/** @type {Map<string, string>} */
const keys = new Map();

/**
 * Returns what comes before a field's value. It is kept, since a game sends the same few in every frame.
 * @param {string} name
 */
function keyOf(name) {
  let key = keys.get(name);
  if (key === undefined) {
    key = `,${JSON.stringify(wireNames.get(name) ?? name)}:`;
    keys.set(name, key);
  }
  return key;
}

/**
 * @param {any} value
 * @param {string} name Of the field that holds it.
 * @returns {string}
 */
function encode(value, name) {
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw new TypeError(`${name} is past 2 ** 53; give it as a bigint`);
  if (typeof value === "bigint" || Number.isFinite(value)) return String(value);
  if (typeof value === "number") throw new TypeError(`${name} cannot be ${value}`);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (value instanceof Promise) throw new TypeError(`${name} is a promise; await it first`);
  if (name === "bytes") return `"${toBase64(value)}"`;
  if (verbatim.has(name)) return JSON.stringify(value instanceof Map ? Object.fromEntries(value) : value);
  if (!(Symbol.iterator in value)) return `{${encodeFields(value).slice(1)}}`;
  let text = "";
  for (const item of value) text += `,${encode(item, name)}`;
  return `[${text.slice(1)}]`;
}

/** @param {ArrayBuffer | ArrayBufferView} data */
function toBase64(data) {
  if (!ArrayBuffer.isView(data) && !("byteLength" in data)) throw new TypeError("bytes must be a Uint8Array or an ArrayBuffer");
  const bytes = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
  const atOnce = 8192;
  let text = "";
  for (let i = 0; i < bytes.length; i += atOnce) text += String.fromCharCode(...bytes.subarray(i, i + atOnce));
  return btoa(text);
}

/**
 * Returns an answer's result, or throws its error.
 * @param {import("./protocol.js").Answer} answer
 * @param {{seed?: unknown}} request
 */
export function resultOf(answer, request) {
  if (answer.error) throw new QuarryError(answer.error);
  const result = decode(answer.result);
  if (typeof request.seed === "bigint" && "seed" in result) result.seed = request.seed; // JSON.parse has rounded it
  return result;
}

/**
 * Gives a parsed value JavaScript's names and types. It changes the value, and copies only an object with a field to rename.
 * @param {any} value
 * @returns {any}
 */
function decode(value) {
  if (Array.isArray(value)) {
    if (typeof value[0] !== "object") return value;
    for (let i = 0; i < value.length; i++) value[i] = decode(value[i]);
    return value;
  }
  let hasWireName = false;
  for (const name in value) {
    const field = value[name];
    if (typeof field === "object" && !verbatim.has(name)) value[name] = decode(field);
    hasWireName ||= ownNames.has(name);
  }
  if (value?.bytes) value.bytes = fromBase64(value.bytes);
  if (!hasWireName) return value;
  /** @type {Record<string, unknown>} */
  const renamed = {};
  for (const name in value) renamed[ownNames.get(name) ?? name] = value[name];
  return renamed;
}

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
