// What the shared cases do not reach: JavaScript's own values, and the worker. It runs against the installed package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, QuarryError, startWorker } from "quarry-maps";

const room = { text: "######\n#....#\n#.##.#\n#....#\n######" };
const field = { text: `${".".repeat(40)}\n`.repeat(40) };
const walk = [{ rule: "walk" }];
const quarry = await load();

test("an error has its status, file and line", () => {
  const ragged = () => quarry.read({ map: { name: "a.txt", text: "##\n#\n" } });
  assert.throws(ragged, QuarryError);
  assert.throws(ragged, { status: 2, file: "a.txt", line: 2 });
  assert.throws(() => quarry.read({ map: { name: "package.json" } }), /no such file/);
});

test("a value that JSON would silently change is refused", () => {
  const model = quarry.learn({ examples: [room] });
  assert.throws(() => model.generate({ width: NaN }), /width cannot be NaN/);
  assert.throws(() => model.generate({ seed: 0.5 }), /"seed" cannot be/);
  assert.throws(() => model.generate({ seed: 2 ** 60 }), /bigint/);
  // @ts-expect-error: it is misspelt
  assert.throws(() => model.generate({ maxRuns: [] }), /unknown field "maxRuns"/);
  // @ts-expect-error: it has not been awaited
  assert.throws(() => quarry.read({ map: { text: Promise.resolve("#") } }), /await it/);
  // @ts-expect-error: only a worker takes a signal
  assert.throws(() => model.generate({}, { signal: AbortSignal.abort() }), /startWorker/);
});

test("bytes may be a buffer or part of one", () => {
  const bytes = new TextEncoder().encode("xx#.\n");
  assert.equal(quarry.read({ map: { bytes: bytes.subarray(2) } }).map.width, 2);
  // @ts-expect-error: the type is that of results too, which never have a bare buffer
  assert.equal(quarry.read({ map: { bytes: bytes.buffer } }).map.width, 4);
});

test("a legend's own names are not translated", () => {
  const legend = { tiles: { to_move: ["solid"], toMove: [], bytes: [] } };
  const map = { width: 3, height: 1, names: ["to_move", "toMove", "bytes"], tiles: [0, 1, 2] };
  const read = quarry.read({ map, legend }).map;
  assert.deepEqual(read.tags, [["solid"], [], []]);
  assert.deepEqual(quarry.read({ map: read }).map, read);
});

test("XML is read in the encoding that it names", () => {
  const [head, tail] = [
    '<?xml version="1.0" encoding="Shift_JIS"?><map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">' +
      '<layer name="a" width="1" height="1"><data encoding="csv">0</data></layer><objectgroup name="b"><object id="1" x="1" y="1" name="',
    '"/></objectgroup></map>',
  ].map((text) => Buffer.from(text));
  const bytes = Buffer.concat([head, Buffer.from([0x8e, 0x52]), tail]);
  assert.equal(quarry.read({ map: { name: "a.tmx", bytes } }).map.objects?.[0].name, "山");
});

test("a freed model is refused, and may be freed again", () => {
  const model = quarry.learn({ examples: [room] });
  model.free();
  model.free();
  assert.throws(() => model.generate(), /has been freed/);
});

test("work that cannot fit is refused, and the module lives on", () => {
  assert.throws(() => quarry.solve({ map: field, pursuers: 3 }), { status: 3 });
  assert.equal(quarry.check({ map: room, rules: walk }).playable, true);
});

test("a move that is thought out in slices is the move", () => {
  const request = { map: field, pursuerAi: "lg", seed: 3 };
  const sliced = quarry.match(request);
  let slices = 0;
  for (; sliced.state.toMove === "pursuers"; slices++) sliced.think({ microseconds: 50 });
  assert.ok(slices > 1);
  assert.deepEqual(sliced.state.pursuers, quarry.match(request).move().pursuers);
});

test("a worker tells its progress, is cancelled, and keeps its models", async () => {
  const worker = await startWorker();
  const model = await worker.learn({ examples: [room] });
  /** @type {((options: import("quarry-maps").CallOptions) => Promise<unknown>)[]} */
  const longCalls = [
    (options) => worker.solve({ map: field, pursuers: 2 }, options),
    (options) => model.generate({ width: 2000, height: 2000, rules: walk }, options),
  ];
  for (const call of longCalls) {
    const control = new AbortController();
    const onProgress = (/** @type {{done: number}} */ { done }) => done > 0 && control.abort("enough");
    await assert.rejects(call({ signal: control.signal, onProgress }), (reason) => reason === "enough");
  }
  const request = { width: 12, height: 8, seed: 9 };
  assert.deepEqual(await model.generate(request), quarry.learn({ examples: [room] }).generate(request));
  worker.close();
});

test("a call that is waiting its turn is cancelled at once, and closing rejects the rest", async () => {
  const worker = await startWorker();
  const long = worker.solve({ map: field, pursuers: 2 });
  const control = new AbortController();
  const waiting = worker.version({}, { signal: control.signal });
  control.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  worker.close();
  await assert.rejects(long, /closed/);
  await assert.rejects(worker.version(), /closed/);
});
