// Makes the objects that a program holds: Quarry itself, and its models, worlds and matches.

import { methods } from "./calls.js";

/**
 * Makes one call, and returns the result, or for a worker a promise of it. The head is the JSON of the request's first fields.
 * @typedef {(head: string, request?: object, options?: import("./types.js").CallOptions) => any} Send
 */

/**
 * Applies a function to a result, now or when it comes.
 * @param {any} reply
 * @param {(result: any) => unknown} use
 */
const then = (reply, use) => (reply instanceof Promise ? reply.then(use) : use(reply));

/**
 * Returns Quarry's own object.
 * @param {Send} send
 * @returns {any}
 */
export function quarryObject(send) {
  /** @type {Send} */
  const call = (name, request, options) => send(`"call":${JSON.stringify(name)}`, request, options);
  return withMethods({ call }, "quarry", send);
}

/**
 * Gives an object a method for each call that belongs to its kind.
 * @param {Record<string, any>} object
 * @param {string} kind
 * @param {Send} send
 */
function withMethods(object, kind, send) {
  for (const { name, call, makes } of methods[kind]) {
    const head = kind === "quarry" ? `"call":"${call}"` : `"call":"${call}","${kind}":${object.handle}`;
    /** @param {Record<string, any>} result */
    const use = (result) => {
      if (makes) return held(makes, result, send);
      if (kind === "match" && "match" in result) object.state = result;
      return result;
    };
    /** @type {(request?: object, options?: import("./types.js").CallOptions) => unknown} */
    const method = (request, options) => then(send(head, request, options), use);
    hide(object, name, method);
  }
  return object;
}

/**
 * Returns the object for a new handle.
 * @param {string} kind
 * @param {Record<string, any>} result
 * @param {Send} send
 */
function held(kind, result, send) {
  const { [kind]: handle, ...fields } = result;
  const object = kind === "match" ? { handle, state: result } : { handle, ...fields };
  /** @type {{done: unknown} | undefined} */
  let freeing;
  const free = () => {
    freeing ??= { done: then(send('"call":"free"', { handle }), () => undefined) };
    return freeing.done;
  };
  hide(object, "free", free);
  return withMethods(object, kind, send);
}

/**
 * Adds a property that logging and copying leave out, as they do a class's methods.
 * @param {object} object
 * @param {PropertyKey} name
 * @param {unknown} value
 */
function hide(object, name, value) {
  Object.defineProperty(object, name, { value, writable: true, configurable: true });
}
