// Draws one state of a chase: its fog, its heat map, its zones and its pieces.

import type { Cell, Grid } from "../api";
import type { Pen } from "../pen";
import type { Tileset } from "../tileset";
import { colors, heat, Tint } from "../tints";
import { viewport } from "../viewport";
import type { Scene } from "./routes";

const forever = -1;

function tintsOf(map: Grid, scene: Scene, choices: Cell[]): Uint8Array {
  const tints = new Uint8Array(map.tiles.length);
  const mark = (cells: Cell[] | null, tint: number): void => {
    for (const [x, y] of cells ?? []) tints[y * map.width + x] = tint;
  };
  const longest = scene.survival?.reduce((a, b) => Math.max(a, b), 1) ?? 1;
  for (const [i, turns] of scene.survival?.entries() ?? []) tints[i] = turns === forever ? Tint.Forever : turns && heat(turns / longest);
  if (!scene.survival) {
    mark(scene.fog, Tint.Fog);
    for (const duel of scene.zones?.duels ?? []) mark(duel.territory, Tint.Territory);
  }
  mark(choices, Tint.Move);
  return tints;
}

function drawZones(pen: Pen, scene: Scene): void {
  for (const { zones } of scene.zones?.duels ?? []) {
    for (const [i, zone] of [...(zones ?? []).entries()].reverse()) {
      for (const negation of zone.negations) pen.line(negation, colors.pursuer, 0.1, true);
      pen.line(zone.main, colors.evader, i === 0 ? 0.14 : 0.06);
    }
  }
}

/** Shows a scene. The user's side has chosen some of its pieces' moves, and is to choose the next. */
export function showBoard(tileset: Tileset, map: Grid, scene: Scene, side: number, chosen: Cell[]): void {
  viewport.show(tileset, map, tintsOf(map, scene, scene.moves?.[chosen.length] ?? []));
  viewport.overlay = (pen) => {
    for (const [i, turns] of scene.survival?.entries() ?? []) {
      if (turns !== 0)
        pen.label(
          [i % map.width, Math.floor(i / map.width)],
          turns === forever ? "∞" : String(turns),
          turns === forever ? colors.paper : colors.ink,
        );
    }
    drawZones(pen, scene);
    if (!scene.survival) for (const cell of scene.moves?.[chosen.length] ?? []) pen.dot(cell);
    for (const [team, pieces] of scene.pieces.entries()) {
      const mine = scene.moves !== null && team === side;
      const cells = pieces.map((cell, i) => cell && ((mine && chosen[i]) || cell));
      for (const [i, cell] of cells.entries()) {
        const here = cells.flatMap((other, j) => (String(other) === String(cell) ? [j + 1] : []));
        if (cell && mine && i === chosen.length) pen.ring(cell, colors.ink);
        if (cell) pen.piece(cell, team === 0, here.length > 2 ? `×${here.length}` : String(here));
      }
    }
  };
}
