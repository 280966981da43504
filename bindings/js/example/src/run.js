// The platformer. Its physics is Phaser's own, with the numbers of the legend's movement.

import Phaser from "phaser";
import legend from "../legend.json";
import { frameOf, tileSize } from "./art.js";
import { say } from "./status.js";

const { movement } = legend;
const frameTime = 1000 / 60;

/** Quarry takes a wall in the top row to go on upwards, so the game adds rows above the level. */
const rowsAbove = 8;

export class RunScene extends Phaser.Scene {
  /** @param {{level: import("./levels.js").Level, replay?: boolean}} data */
  create({ level, replay = false }) {
    const { rows, verdict } = level;
    const width = rows[0].length * tileSize;
    const scenery = this.addLayer(rows, "^~otvG");
    const player = this.addPlayer(level);
    // On one layer, Arcade would take away the faces of the walls that touch a platform.
    const platforms = this.addLayer(rows, "=");
    platforms.forEachTile((tile) => tile.index >= 0 && tile.setCollision(false, false, true, false));
    this.physics.add.collider(player, [this.addLayer(rows, "#B").setCollisionByExclusion([-1]), platforms]);
    this.physics.world.setBounds(0, 0, width, 1, true, true, false, false);
    this.cameras.main.setBounds(0, 0, width, rows.length * tileSize).startFollow(player, true);

    const proof = replay && verdict.playable ? verdict.inputs?.flatMap(([frames, buttons]) => Array(frames).fill(buttons)) : undefined;
    const run = new Run(rows, player, scenery);
    const keys = /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard).createCursorKeys();
    const held = () => `${keys.left.isDown ? "L" : ""}${keys.right.isDown ? "R" : ""}${keys.up.isDown || keys.space.isDown ? "J" : ""}`;
    say(`${level.name}: ${proof ? `playing the proof, which is ${proof.length} frames of buttons.` : describe(verdict)}`);

    // The buttons count frames at 60 a second, whatever the screen's rate.
    let owed = 0;
    this.advance = (/** @type {number} */ elapsed) => {
      for (owed += elapsed; owed >= frameTime && !run.fate; owed -= frameTime) {
        run.press(proof ? (proof[run.frames] ?? "") : held());
        this.physics.world.singleStep();
        run.look();
        if (run.fate) say(`${level.name}: ${run.fate} after ${run.frames} frames. Coins: ${run.coins}.`);
      }
    };
  }

  /** @param {number} _time @param {number} elapsed */
  update(_time, elapsed) {
    this.advance?.(elapsed);
  }

  /**
   * Adds a layer that has only some kinds of tile.
   * @param {string[]} rows
   * @param {string} letters
   */
  addLayer(rows, letters) {
    const all = [...Array(rowsAbove).fill(rows[0].replace(/[^#B]/g, "-")), ...rows];
    const frameAt = (/** @type {string} */ letter, /** @type {string | undefined} */ above) => {
      const buried = (letter === "#" || letter === "~") && above === letter;
      return letters.includes(letter) ? frameOf(buried ? `${letter} below` : letter) : -1;
    };
    const data = all.map((row, y) => [...row].map((letter, x) => frameAt(letter, all[y - 1]?.[x])));
    const map = this.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize });
    const layer = map.createLayer(0, map.addTilesetImage("art") ?? [], 0, -rowsAbove * tileSize);
    return /** @type {Phaser.Tilemaps.TilemapLayer} */ (layer);
  }

  /** @param {import("./levels.js").Level} level */
  addPlayer({ rows, verdict }) {
    const cell = Math.max(0, rows.join("").indexOf("S"));
    const marked = [((cell % rows[0].length) + 0.5) * tileSize, (Math.floor(cell / rows[0].length) + 1) * tileSize];
    const [x, y] = verdict.start ?? marked;
    const [width, height] = movement.body;
    const player = this.physics.add.sprite(x, y, "art", frameOf("player")).setOrigin(0.5, 1);
    player.body.setSize(width, height).setOffset((tileSize - width) / 2, tileSize - height);
    return player.setCollideWorldBounds().setDragX(movement.drag);
  }
}

/** One try at a level. */
class Run {
  frames = 0;
  coins = 0;
  fate = "";

  /**
   * @param {string[]} rows
   * @param {Phaser.Types.Physics.Arcade.SpriteWithDynamicBody} player
   * @param {Phaser.Tilemaps.TilemapLayer} scenery
   */
  constructor(rows, player, scenery) {
    this.rows = rows;
    this.player = player;
    this.scenery = scenery;
  }

  /**
   * Steers the player for one frame.
   * @param {string} buttons
   */
  press(buttons) {
    const { body } = this.player;
    const way = Number(buttons.includes("R")) - Number(buttons.includes("L"));
    body.setAccelerationX(way * (body.blocked.down ? movement.acceleration : movement.air_acceleration));
    if (body.blocked.down && buttons.includes("J")) body.setVelocityY(-movement.jump_speed);
    // Arcade's cap holds both ways, and the fall speed is only for falling.
    body.setMaxVelocity(movement.run_speed, body.velocity.y < 0 ? movement.jump_speed : movement.fall_speed);
    if (way !== 0) this.player.setFlipX(way < 0);
    this.frames++;
  }

  /** Takes the coins that the player touches, and sees whether the run is over. */
  look() {
    const { rows } = this;
    const { body } = this.player;
    let touched = "";
    for (let y = Math.floor(body.top / tileSize); y * tileSize < body.bottom; y++) {
      for (let x = Math.floor(body.left / tileSize); x * tileSize < body.right; x++) {
        touched += rows[y]?.[x] ?? "";
        if (this.scenery.getTileAt(x, y + rowsAbove)?.index === frameOf("o")) {
          this.scenery.removeTileAt(x, y + rowsAbove);
          this.coins++;
        }
      }
    }
    const atRightEdge = body.right > (rows[0].length - 1) * tileSize && body.bottom > 0;
    if (/[\^~]/.test(touched) || body.top > rows.length * tileSize) {
      this.fate = "died";
      this.player.setTint(0xff6060);
    } else if (touched.includes("G") || (atRightEdge && !rows.join("").includes("G"))) {
      this.fate = "finished";
    }
  }
}

/** @param {import("quarry-maps").CheckResult} verdict */
function describe({ playable, jumps, problems }) {
  return playable ? `proven. Jumps needed: ${jumps}.` : `not proven: ${problems[0].cause}.`;
}
