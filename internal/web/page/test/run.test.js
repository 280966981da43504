// Running through a side view, and editing its movement.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inData, inProject, open, openMap, picture, play } from "./playing.js";

const tiles = {
  "-": [],
  "#": ["solid"],
  b: ["solid", "diggable"],
  H: ["climbable"],
  S: ["start"],
  G: ["goal"],
  o: ["collectable"],
  r: ["key:red"],
  R: ["lock:red"],
  j: ["grant:air_jump"],
};
const plain = { tile: 16, body: [10, 14], gravity: 900, jump_speed: 300, run_speed: 120, acceleration: 600, drag: 900 };
const movement = { ...plain, air_jumps: 1 };
const pit = ["------------", "------------", "S----------G", "#####--#####"];
const keyOf = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown", J: "Space", X: "x" };

/** Takes the page's clock, so that it moves only when it is told to. */
async function holdClock(w) {
  await w.page.evaluate(() => {
    let now = performance.now();
    performance.now = () => now;
    window.pass = (time) => {
      now += time;
    };
  });
}

/** Runs again with some buttons, as [[frames, "RJ"], …], on the keyboard. */
async function pressButtons(w, inputs, fps = 60) {
  const pass = (frames) =>
    w.page.evaluate(
      async ([frames, fps]) => {
        for (let left = frames; left > 0; left -= fps / 5) {
          window.pass((1000 * Math.min(left, fps / 5)) / fps);
          await new Promise(requestAnimationFrame);
        }
      },
      [frames, fps],
    );
  await w.page.keyboard.press("r");
  await pass(0.5);
  let held = "";
  for (const [frames, buttons] of [...inputs, [0, ""]]) {
    for (const [letter, key] of Object.entries(keyOf)) {
      if (buttons.includes(letter) !== held.includes(letter)) await w.page.keyboard[buttons.includes(letter) ? "down" : "up"](key);
    }
    held = buttons;
    await pass(frames);
  }
}

test("the buttons that the command prints win, with a key and an ability", async (t) => {
  const rows = [
    "--------------R--G",
    "--------------R-##",
    "------------######",
    "------------######",
    "------------######",
    "r--o--------######",
  ];
  const w = await openMap(t, [...rows, "##--S--j----######", "#########--#######"], { view: "side", tiles, movement }, "q");
  await w.click("Take every collectable");
  assert.match(await w.text("#command"), /--collect/);
  const { inputs } = JSON.parse(await w.repeat("--json"));
  await holdClock(w);
  await pressButtons(w, inputs.slice(0, -2));
  assert.doesNotMatch(await w.text(".banner"), /You made it/);
  await pressButtons(w, inputs);
  assert.match(await w.text(".banner"), /You made it to the goal.*red keyair jump1 of 1 collected/);
});

test("editing the movement changes the arc, the verdict and the legend", async (t) => {
  const w = await openMap(t, pit, { view: "side", tiles, movement: plain }, "q");
  assert.match(await w.text(".banner"), /says: playable/);
  const before = await picture(w);
  await w.set("Jump speed", 60);
  await w.until(".banner", "says: not playable");
  assert.notEqual(await picture(w), before);
  await w.page.getByText("All the numbers").click();
  await w.set("Dash speed", 300);
  await w.until("#message.fault", "dash_frames");
  await w.set("Dash frames", 12);
  await w.until(".banner", "says: playable");
  await w.shoot("run-numbers");
  await w.click("Save the legend");
  assert.deepEqual(JSON.parse(w.read("legend.json")).movement, { ...plain, jump_speed: 60, dash_speed: 300, dash_frames: 12 });
});

test("the arc follows a slider that is still held", async (t) => {
  const w = await openMap(t, pit, { view: "side", tiles, movement: plain }, "q");
  const { x, y, width, height } = await w.control("Run speed, as a slider").boundingBox();
  const pictures = new Set([await picture(w)]);
  await w.page.mouse.move(x + width / 4, y + height / 2);
  await w.page.mouse.down();
  for (const part of [0.5, 0.1]) {
    await w.page.mouse.move(x + part * width, y + height / 2, { steps: 5 });
    await w.idle();
    pictures.add(await picture(w));
  }
  assert.equal(pictures.size, 3);
  assert.match(await w.text("#command"), /--legend legend.json/);
  await w.page.mouse.up();
  await w.until("#command", "workshop-legend.json");
  await holdClock(w);
  await pressButtons(w, [[600, "R"]]);
  assert.match(await w.text(".banner"), /did not make it/, "the arrows steer again");
});

test("a jump in tiles: a fall, a leap, the proof, and its own numbers", async (t) => {
  const w = await openMap(t, pit, { version: 1, view: "side", tiles: { "-": [], "#": ["solid"], S: ["start"], G: ["goal"] } }, "q");
  await w.page.keyboard.press("p");
  await w.until(".banner", "That is the proof");
  await holdClock(w);
  await pressButtons(w, [[60, "R"]], 30);
  assert.match(await w.text(".banner"), /did not make it/);
  await pressButtons(
    w,
    [
      [12, "R"],
      [60, "RJ"],
    ],
    30,
  );
  assert.match(await w.text(".banner"), /You made it/);
  await w.click("Use the game’s own numbers");
  await w.until("#side", "clears a gap of");
  assert.match(await w.text(".banner"), /says: playable/);
});

test("a player who cannot jump digs", async (t) => {
  const w = await openMap(t, ["S---", "bbbb", "---G", "####"], { view: "side", tiles, jump: { height: 0 } }, "q");
  await holdClock(w);
  await pressButtons(
    w,
    [
      [2, "J"],
      [40, "R"],
    ],
    30,
  );
  assert.match(await w.text(".banner"), /You made it/);
});

test("climbing a ladder to the top", async (t) => {
  const w = await openMap(t, [...Array(8).fill("#-H-#"), "#####"], { view: "side", tiles }, "q");
  await w.set("A map must", "platformer top");
  await w.until("#command", "--goal top");
  assert.match(await w.repeat(), /: playable/);
  await w.page.keyboard.press("p");
  await w.until(".banner", "That is the proof");
});

test("fit and zoom work during a run", async (t) => {
  const w = await open(t, {}, inProject("examples/meadow/lake.txt"), "--legend", inProject("examples/legends/meadow-movement.json"));
  await play(w, "lake", "q");
  await w.shoot("run");
  await holdClock(w);
  const box = await w.page.locator(".stage canvas").boundingBox();
  const columns = async (key) => {
    await w.press(key);
    await pressButtons(w, [[5, "R"]]);
    const column = async (x) => {
      await w.page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2);
      return Number.parseInt(await w.text(".readout"), 10);
    };
    return (await column(400)) - (await column(-400));
  };
  const [near, nearer, whole] = [await columns("-"), await columns("+"), await columns("f")];
  assert.ok(nearer < near && near < whole, `800 pixels show ${nearer}, ${near} and ${whole} columns`);
});

for (const [name, path, legend, level] of [
  ["Hawkthorne", "games/hawkthorne/maps/forest-2.tmx", "hawkthorne", "forest-2"],
  ["LDtk", "ldtk/Typical_2D_platformer_example.ldtk", "ldtk-platformer", ""],
]) {
  test(`the proof's buttons win in a level of ${name}`, async (t) => {
    const args = [inData(path), "--legend", inProject(`testdata/legends/${legend}.json`)];
    const w = await open(t, {}, ...args);
    await play(w, level, "q");
    await w.shoot(`run-${legend}`);
    const { inputs } = JSON.parse(await w.repeat("--json"));
    await holdClock(w);
    await pressButtons(w, inputs);
    assert.match(await w.text(".banner"), /You made it/);
  });
}
