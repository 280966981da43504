// The chase. Quarry holds the match and moves the guards, who know only what they have seen.

import Phaser from "phaser";
import { frameOf, tileSize } from "./art.js";
import { say } from "./status.js";

/** @typedef {import("quarry-maps").Cell} Cell */

const turnTime = 220; // milliseconds
const thinkingInAFrame = 3000; // microseconds
const guard = { sight: 6, cone: 120 };

export class GuardsScene extends Phaser.Scene {
  /** @param {import("./levels.js").Yard} yard */
  create({ seed, map, quarry }) {
    /** @param {number} i @returns {Cell} */
    const cellOf = (i) => [i % map.width, Math.floor(i / map.width)];
    const letters = map.tiles.map((tile) => map.names[tile]);
    for (const [i, letter] of letters.entries()) this.addSprite(cellOf(i), { "#": "wall", G: "gate" }[letter] ?? "floor");

    // The guards begin along the way to the gate, clear of the start.
    const start = cellOf(letters.indexOf("S"));
    const { path } = quarry.check({ map, rules: [{ rule: "walk" }] });
    const posts = [0.45, 0.65, 0.85].map((share) => path[Math.floor(share * path.length)]);
    const match = quarry.match({
      map,
      pursuer: posts.map((post) => ({ ...guard, start: post })),
      evader: [{ start }],
      occlusion: true,
      pursuerAi: "lg",
      difficulty: 3,
      seed,
    });
    this.events.once("shutdown", () => match.free());

    const light = this.add.graphics();
    const guards = posts.map((post) => this.addSprite(post, "guard"));
    const player = this.addSprite(start, "player");
    const steer = this.listenForSteps();
    let nextTurn = Infinity;

    const show = () => {
      const { turns, pursuers, evaders, captured } = match.state;
      const [{ at, seen }] = evaders;
      light.clear().fillStyle(seen ? 0xff5040 : 0xffe680, 0.22);
      for (const [x, y] of match.view({ side: "pursuers", sees: true }).own.flatMap((piece) => piece.sees ?? [])) {
        light.fillRect(x * tileSize, y * tileSize, tileSize, tileSize);
      }
      pursuers.forEach((piece, i) => this.slide(guards[i], piece.at));
      this.slide(player, at);
      if (captured) player.setTint(0xff6060);
      const out = at !== null && letters[at[1] * map.width + at[0]] === "G";
      const news = captured ? "caught" : out ? "you got out" : seen ? "you are seen" : "get to the gate unseen";
      say(`Yard ${seed}, turn ${turns}: ${news}. The guards: ${pursuers.map((piece) => piece.intent || "wait").join(", ")}.`);
      if (captured || out) this.advance = undefined;
    };

    this.advance = (/** @type {number} */ time) => {
      if (nextTurn === Infinity) {
        if (!steer.waiting()) return; // nobody moves until the player does
        nextTurn = time;
      }
      if (match.state.toMove === "pursuers") {
        if (match.think({ microseconds: thinkingInAFrame }).toMove === "pursuers" && !match.state.over) return;
      } else if (time >= nextTurn) {
        const [{ at, moves }] = match.view({ side: "evaders" }).own;
        const [x, y] = /** @type {Cell} */ (at);
        const [dx, dy] = steer.take();
        match.move({ to: [moves.find((to) => to[0] === x + dx && to[1] === y + dy) ?? [x, y]] });
        nextTurn = time + turnTime;
      } else {
        return;
      }
      show();
    };
    show();
  }

  /** @param {number} time */
  update(time) {
    this.advance?.(time);
  }

  /** Keeps a tap until the next turn, so that none is missed. */
  listenForSteps() {
    const keys = /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard).createCursorKeys();
    /** @type {[Phaser.Input.Keyboard.Key, Cell][]} */
    const steps = [
      [keys.left, [-1, 0]],
      [keys.right, [1, 0]],
      [keys.up, [0, -1]],
      [keys.down, [0, 1]],
    ];
    /** @type {Cell | undefined} */
    let tapped;
    for (const [key, step] of steps) key.on("down", () => (tapped = step));
    return {
      waiting: () => tapped !== undefined,
      take() {
        const step = tapped ?? steps.find(([key]) => key.isDown)?.[1] ?? [0, 0];
        tapped = undefined;
        return step;
      },
    };
  }

  /** @param {Cell} cell @param {string} name */
  addSprite([x, y], name) {
    return this.add.image(x * tileSize, y * tileSize, "art", frameOf(name)).setOrigin(0);
  }

  /** @param {Phaser.GameObjects.Image} sprite @param {Cell | null} to */
  slide(sprite, to) {
    if (to) this.tweens.add({ targets: sprite, x: to[0] * tileSize, y: to[1] * tileSize, duration: turnTime / 2 });
  }
}
