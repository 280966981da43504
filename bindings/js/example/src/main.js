// The page: its buttons, and the two scenes.

import Phaser from "phaser";
import legend from "../legend.json";
import { drawArt } from "./art.js";
import { GuardsScene } from "./guards.js";
import { generateLevel, generateYard, openLevel } from "./levels.js";
import { RunScene } from "./run.js";
import { say } from "./status.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

let seed = Number(new URLSearchParams(location.search).get("seed") ?? Math.floor(Math.random() * 1e6));
let making = new AbortController();

/** The scene that is showing, and what it was started with. */
let shown = { scene: "", data: {} };

/** @type {import("./levels.js").Level | undefined} */
let level;

const game = new Phaser.Game({
  parent: "game",
  width: 960,
  height: 448,
  pixelArt: true,
  backgroundColor: "#9fd4e8",
  audio: { noAudio: true },
  physics: { default: "arcade", arcade: { gravity: { x: 0, y: legend.movement.gravity }, customUpdate: true } },
  scene: {
    create() {
      drawArt(this.textures);
      game.scene.add("run", RunScene);
      game.scene.add("guards", GuardsScene);
      newLevel();
    },
  },
});

/** @param {string} scene @param {object} data */
function show(scene, data) {
  if (shown.scene) game.scene.stop(shown.scene);
  shown = { scene, data };
  game.scene.start(scene, data);
}

/**
 * Waits for Quarry to make something, and gives up whatever it was making before.
 * @template T
 * @param {string} message
 * @param {(signal: AbortSignal) => Promise<T>} make
 * @param {(made: T) => void} use
 */
async function request(message, make, use) {
  making.abort();
  making = new AbortController();
  const { signal } = making;
  say(message);
  try {
    const made = await make(signal);
    if (!signal.aborted) use(made);
  } catch (error) {
    if (!signal.aborted) say(/** @type {Error} */ (error).message);
  }
}

/** @param {import("./levels.js").Level} made */
function play(made) {
  level = made;
  show("run", { level });
}

const newLevel = () => request("Generating a level…", (signal) => generateLevel(seed++, signal), play);

const newYard = () =>
  request(
    "Generating a yard…",
    (signal) => generateYard(seed++, signal),
    (yard) => show("guards", yard),
  );

/** @param {FileList | null | undefined} files */
function open(files) {
  const chosen = [...(files ?? [])];
  if (chosen.length > 0) request("Reading…", (signal) => openLevel(chosen, signal), play);
}

/** @type {[id: string, key: string, action: () => unknown][]} */
const controls = [
  ["new", "n", newLevel],
  ["retry", "r", () => shown.scene && show(shown.scene, { ...shown.data, replay: false })],
  ["proof", "p", () => level && show("run", { level, replay: true })],
  ["guards", "g", newYard],
  ["open", "", () => element("files").click()],
];
for (const [id, key, action] of controls) {
  element(id).addEventListener("click", () => {
    element(id).blur(); // or else the space bar would press it again
    action();
  });
  addEventListener("keydown", (event) => event.key === key && !event.ctrlKey && !event.metaKey && action());
}
element("files").addEventListener("change", () => {
  open(element("files").files);
  element("files").value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
});
