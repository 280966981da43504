// @ts-check
// Plays lists of buttons in Phaser's own Arcade physics, or measures what a body clears there.
// It reads a list of jobs as JSON on standard input, and prints a list of answers.

/**
 * @typedef {{tile: number, fps?: number, body: number[], gravity: number, jump_speed: number, run_speed: number,
 *   acceleration?: number, air_acceleration?: number, drag?: number, fall_speed?: number}} Movement
 * @typedef {{movement: Movement, rows: string[], start: number[], inputs: [number, string][]}} Replay
 *   In rows, # is solid, = a one-way platform, ^ deadly and G a goal.
 * @typedef {{movement: Movement, measure: true}} Measure
 */

const fs = require("node:fs");
const path = require("node:path");

const source = path.join(path.dirname(require.resolve("phaser/package.json")), "src");

// These modules look at the browser as they load, and the physics does not use them.
Object.assign(globalThis, { window: {} });
for (const folder of ["device", "dom"]) {
  const id = path.join(source, folder, "index.js");
  require.cache[id] = /** @type {any} */ ({ id, filename: id, loaded: true, exports: {} });
}

/** @param {string} name */
const phaser = (name) => require(path.join(source, name));
const World = phaser("physics/arcade/World");
const Body = phaser("physics/arcade/Body");
const LayerData = phaser("tilemaps/mapdata/LayerData");
const Tile = phaser("tilemaps/Tile");
const calculateFaces = phaser("tilemaps/components/CalculateFacesWithin");
const WorldToTileXY = phaser("tilemaps/components/WorldToTileXY");
const TileToWorldXY = phaser("tilemaps/components/TileToWorldXY");

const camera = { scrollX: 0, scrollY: 0 };
const skyRows = 40; // The top row's walls are continued upwards by this many rows.

/**
 * Returns what Arcade needs of a tile layer.
 * @param {string[]} rows
 * @param {number} size
 */
function layerOf(rows, size) {
  const all = [...Array(skyRows).fill(rows[0].replace(/[^#]/g, ".")), ...rows];
  const data = new LayerData({ width: rows[0].length, height: all.length, tileWidth: size, tileHeight: size });
  data.data = all.map((row, y) =>
    [...row].map((letter, x) => {
      const tile = new Tile(data, "#=".includes(letter) ? 1 : -1, x, y, size, size, size, size);
      tile.setCollision(letter === "#", letter === "#", "#=".includes(letter), letter === "#", false);
      return tile;
    }),
  );
  calculateFaces(0, 0, data.width, data.height, data);
  data.tilemapLayer = {
    layer: data, x: 0, y: -skyRows * size, scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1,
    collisionCategory: 1, collisionMask: 1,
    scene: { cameras: { main: camera } },
    tilemap: { _convert: { WorldToTileXY } },
    tileToWorldXY: (/** @type {number} */ x, /** @type {number} */ y) => TileToWorldXY(x, y, undefined, camera, data),
  };
  return data.tilemapLayer;
}

/** A level with a player in it, who is driven as a Phaser game would drive it. */
class Game {
  /**
   * @param {Movement} movement
   * @param {string[]} rows
   */
  constructor(movement, rows) {
    const width = rows[0].length * movement.tile;
    this.movement = movement;
    this.rows = rows;
    // On one layer, Arcade takes away the faces of solid tiles that lie against a one-way platform.
    this.layers = ["=", "#"].map((other) => layerOf(rows.map((row) => row.replaceAll(other, ".")), movement.tile));
    this.world = new World({ sys: { scale: { width, height: 1 } } }, { gravity: { y: movement.gravity }, fps: movement.fps ?? 60 });
    this.world.setBounds(0, 0, width, 1, true, true, false, false);
    // A game whose player falls further in a frame than the bias must raise it, or lose the player.
    this.world.TILE_BIAS = Math.max(this.world.TILE_BIAS, (movement.fall_speed ?? 0) / (movement.fps ?? 60) + 0.01);
    this.body = new Body(this.world);
    this.body.width = movement.body[0];
    this.body.height = movement.body[1];
    this.body.collideWorldBounds = true;
    this.body.drag.x = movement.acceleration ? (movement.drag ?? 0) : 0;
  }

  /** @param {number[]} feet */
  put([x, y]) {
    this.body.position.set(x - this.body.width / 2, y - this.body.height);
    this.body.velocity.set(0, 0);
    this.body.resetFlags(true);
  }

  /** @param {string} buttons */
  step(buttons) {
    const { body, movement } = this;
    const way = Number(buttons.includes("R")) - Number(buttons.includes("L"));
    const onGround = body.blocked.down;
    if (movement.acceleration) {
      body.acceleration.x = way * (onGround ? movement.acceleration : (movement.air_acceleration ?? movement.acceleration));
    } else {
      body.velocity.x = way * movement.run_speed;
    }
    if (onGround && buttons.includes("J")) {
      body.velocity.y = -movement.jump_speed;
    }
    // Arcade's cap holds both ways, and the fall speed is only for falling.
    body.maxVelocity.set(movement.run_speed, body.velocity.y < 0 ? 1e6 : (movement.fall_speed ?? 1e6));
    body.resetFlags();
    body.update(1 / (movement.fps ?? 60));
    for (const layer of this.layers) {
      this.world.collideSpriteVsTilemapLayer(body, layer);
    }
  }

  /** @param {string} letter */
  overlaps(letter) {
    const { body, movement: { tile } } = this;
    for (let y = Math.floor(body.y / tile); y * tile < body.bottom; y++) {
      for (let x = Math.floor(body.x / tile); x * tile < body.right; x++) {
        if (this.rows[y]?.[x] === letter) return true;
      }
    }
    return false;
  }

  /** @returns {"won" | "died" | ""} */
  fate() {
    if (this.overlaps("^") || this.body.y > this.rows.length * this.movement.tile) return "died";
    return this.overlaps("G") ? "won" : "";
  }
}

/** @param {Replay} job */
function replay(job) {
  const game = new Game(job.movement, job.rows);
  game.put(job.start);
  let frame = 0;
  for (const [frames, buttons] of job.inputs) {
    for (let i = 0; i < frames && !game.fate(); i++, frame++) {
      game.step(buttons);
    }
  }
  return { fate: game.fate(), frame, feet: [game.body.x + game.body.width / 2, game.body.bottom] };
}

/**
 * Reports whether some run to the right, with one jump, gets over a gap or up a wall. It tries a
 * jump in every frame, from starts that are an eighth of a frame's travel apart. It also tries
 * letting go of right over the far side, since Arcade pushes off a corner a body that moves towards it.
 * @param {Movement} movement
 * @param {number} gap
 * @param {number} wall
 */
function clears(movement, gap, wall) {
  const { tile, run_speed: speed, acceleration } = movement;
  const runUp = 4 + Math.ceil((acceleration ? speed ** 2 / (2 * acceleration) : 0) / tile);
  const rows = Array.from({ length: wall + 12 }, (_, y) => {
    const near = y === wall + 11 ? "#" : ".";
    return near.repeat(runUp) + ".".repeat(gap) + (y >= 11 ? "####" : "...G");
  });
  const game = new Game(movement, rows);
  if (tile < 16) game.world.TILE_BIAS = tile; // A larger bias pulls a small body through corners.
  const travel = speed / (movement.fps ?? 60);
  for (let phase = 0; phase < 16; phase++) {
    for (let press = 1, late = false; !late; press++) {
      game.put([movement.body[0] / 2 + (travel * ((phase >> 1) + 0.37)) / 8, (wall + 11) * tile]);
      for (let frame = 0; frame < press + 600 && !game.fate(); frame++) {
        late ||= frame === press && (game.body.x > runUp * tile || game.body.blocked.right);
        const arriving = game.body.right > (runUp + gap) * tile && game.body.velocity.y > 0;
        game.step(frame === press ? "RJ" : phase % 2 === 1 && arriving ? "" : "R");
        if (frame > press && game.body.blocked.down && game.body.bottom > 11 * tile) break;
      }
      if (game.fate() === "won") return true;
      late ||= game.fate() === "died" && press > 600;
    }
  }
  return false;
}

/** @param {Movement} movement */
function measure(movement) {
  let gap = 0;
  let height = 0;
  while (clears(movement, gap + 1, 0)) gap++;
  while (clears(movement, 0, height + 1)) height++;
  return { gap, height };
}

/** @type {(Replay | Measure)[]} */
const jobs = JSON.parse(fs.readFileSync(0, "utf8"));
console.log(JSON.stringify(jobs.map((job) => ("measure" in job ? measure(job.movement) : replay(job)))));
