// The panel in which the legend's movement, or its jump in tiles, is edited.

import { type Action, type Child, el, hint, input, row, section } from "../dom";
import { saveLegend } from "../legend";
import { refresh } from "../shell";
import { session } from "../work";
import { numberBox, numberField } from "./controls";

type Movement = Record<string, number | number[] | boolean | string[] | undefined> & { tile: number };

/** The keys of a legend that say how the player moves. */
export type Moves = {
  movement?: Movement | null;
  jump?: { height?: number; gap?: number };
};

/** Takes some keys of the legend. They are not settled while a slider is still being dragged. */
export type TryOut = (keys: Moves, settled: boolean) => void;

const usualJump = { height: 4, gap: 7 };

/** The numbers that have no slider. One of a pair has its place in the pair. */
const others: [label: string, key: string, place?: number][] = [
  ["Pixels to a tile", "tile"],
  ["Frames a second", "fps"],
  ["Body width", "body", 0],
  ["Body height", "body", 1],
  ["Acceleration", "acceleration"],
  ["Air acceleration", "air_acceleration"],
  ["Drag", "drag"],
  ["Fall speed", "fall_speed"],
  ["Cut speed", "cut_speed"],
  ["Grace frames", "grace_frames"],
  ["Air jumps", "air_jumps"],
  ["Air jump speed", "air_jump_speed"],
  ["Wall jump, away", "wall_jump", 0],
  ["Wall jump, up", "wall_jump", 1],
  ["Wall jump frames", "wall_jump_frames"],
  ["Climb speed", "climb_speed"],
  ["Dash speed", "dash_speed"],
  ["Dash frames", "dash_frames"],
  ["Swim speed", "swim_speed"],
  ["Spring speed", "spring_speed"],
];

let allShown = false;

function dial(label: string, value: number, [min, max]: number[], set: (value: number, settled: boolean) => void): HTMLElement {
  const step = Number.isInteger(min) ? 1 : "any"; // A game may count in tiles or metres.
  const slider = Object.assign(input("range", min, Math.max(max, value), 0), { step }, { value });
  const box = numberBox(label, value, (typed = min) => {
    slider.valueAsNumber = typed;
    set(typed, true);
  });
  slider.ariaLabel = `${label}, as a slider`;
  slider.oninput = () => {
    box.valueAsNumber = Number(slider.valueAsNumber.toFixed(2));
    set(box.valueAsNumber, false);
  };
  slider.onchange = () => set(box.valueAsNumber, true);
  slider.onpointerup = () => setTimeout(() => slider.blur());
  return el("div.dial", el("span.caption", label), slider, box);
}

/** Returns a movement that is about the same as a jump in tiles. */
function movementLike({ height, gap }: typeof usualJump): Movement {
  const tile = session.opened.hasArt ? session.tileset.atlas.box[0] : 16;
  const [rise, time] = [(height + 0.4) * tile, 0.4]; // in pixels and seconds, to the top of the jump
  const speeds = { gravity: (2 * rise) / time ** 2, jump_speed: (2 * rise) / time, run_speed: (Math.max(gap, 3) * tile) / (2 * time) };
  const rounded = Object.entries(speeds).map(([key, speed]) => [key, Math.round(speed)]);
  return { tile, body: [Math.round(0.6 * tile), Math.round(0.9 * tile)], ...Object.fromEntries(rounded) };
}

function jumpControls(moves: Moves, tryOut: TryOut): Child[] {
  const jump = { height: moves.jump?.height ?? usualJump.height, gap: moves.jump?.gap || usualJump.gap };
  const setter = (key: keyof typeof jump) => (value: number, settled: boolean) => {
    jump[key] = Math.round(value);
    tryOut({ jump: jump.height > 0 ? { ...jump } : { height: 0, gap: 0 } }, settled);
  };
  return [
    dial("Height", jump.height, [0, 12], setter("height")),
    dial("Gap", jump.gap, [1, 20], setter("gap")),
    hint("These are in tiles. With a height of 0, the player digs instead."),
    row({ label: "Use the game’s own numbers", run: () => tryOut({ movement: movementLike(jump) }, true) }, saveLegend),
  ];
}

function movementControls(movement: Movement, tryOut: TryOut): Child[] {
  const set = (key: string, value: Movement[string], settled = true): void => {
    movement[key] = value;
    tryOut({ movement: { ...movement } }, settled);
  };
  const slide = (label: string, key: string, inTiles: number[]): HTMLElement => {
    const range = inTiles.map((tiles) => tiles * movement.tile);
    return dial(label, Number(movement[key] ?? 0), range, (value, settled) => set(key, value, settled));
  };
  const other = ([label, key, place]: (typeof others)[number]): HTMLElement => {
    const pair = (): number[] => [...((movement[key] as number[] | undefined) ?? [])];
    const setPart = (value?: number): void =>
      set(key, value === undefined ? value : Object.assign([value, value], pair(), { [place ?? 0]: value }));
    return place === undefined
      ? numberField(label, movement[key] as number, (value) => set(key, value))
      : numberField(label, pair()[place], setPart);
  };
  const drops: Action = {
    label: "Down drops through platforms",
    pressed: () => Boolean(movement.drop_through),
    run: () => {
      set("drop_through", !movement.drop_through);
      refresh();
    },
  };
  const inTiles: Action = {
    label: "Use a jump in tiles instead",
    run: () => confirm("Discard the movement?") && tryOut({ movement: null }, true),
  };
  const all = el(
    "details",
    el("summary", "All the numbers"),
    el("div.pair", ...others.map(other)),
    row(drops, inTiles),
  ) as HTMLDetailsElement;
  all.open = allShown;
  all.ontoggle = () => {
    allShown = all.open;
  };
  return [
    slide("Gravity", "gravity", [2.5, 200]),
    slide("Jump speed", "jump_speed", [0.5, 50]),
    slide("Run speed", "run_speed", [0.5, 30]),
    all,
    row(saveLegend),
  ];
}

/** Returns the panel for the legend as it is, with the keys that are being tried out. */
export function movementPanel(trial: Moves, meaning: HTMLElement, tryOut: TryOut): HTMLElement {
  const moves: Moves = structuredClone({ ...(session.opened.legend as Moves), ...trial });
  if (!moves.movement) return section("Jump", ...jumpControls(moves, tryOut));
  return section("Movement, in pixels and seconds", ...movementControls(moves.movement, tryOut), meaning);
}
