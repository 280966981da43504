// The panel in which a chase is set up.

import { type Action, type Child, capital, choice, el, row, section, whole } from "../dom";
import { refresh } from "../shell";
import type { ChaseRules } from "./routes";

const players = ["you", "auto", "lg", "fitted", "exact", "alphabeta", "minimax", "greedy", "trailmax", "random"];
const titles: Record<string, string> = {
  you: "You",
  auto: "Best available",
  lg: "Linguistic Geometry",
  exact: "Perfect",
  alphabeta: "Alpha-beta",
};
const difficulties: [string, string][] = [
  ["0", "5, their best"],
  ["4", "4"],
  ["3", "3"],
  ["2", "2"],
  ["1", "1, careless"],
];
const cones: [string, string][] = [
  ["0", "All round"],
  ...[60, 90, 120, 180, 270].map((width): [string, string] => [`${width}`, `${width}°`]),
];

export const rules: ChaseRules = {
  pursuers: 2,
  evaders: 1,
  players: ["you", "auto"],
  speeds: [1, 1],
  flying: [false, false],
  sight: 0,
  cone: 0,
  occlusion: false,
  difficulty: 0,
  exits: [],
};

/** Gives a control a longer name than it shows, since its section says the rest. */
function named(name: string, control: HTMLElement): HTMLElement {
  (control.lastElementChild as HTMLElement).ariaLabel = name;
  return control;
}

/** Returns the sections of the panel. Each change calls changed. */
export function rulesPanel(changed: () => void): Child[] {
  const set = <T extends object, K extends keyof T>(of: T, key: K, value: T[K]): void => {
    of[key] = value;
    if (typeof value !== "number") refresh(); // After a number, the user may be halfway to another control.
    changed();
  };
  const flag = (label: string, on: boolean, flip: () => void): Action => ({ label, pressed: () => on, run: flip });
  const team = (side: 0 | 1, name: "pursuers" | "evaders"): Child[] => {
    const title = capital(name);
    const seat = (player: string): void => {
      if (player === "you" && rules.players[1 - side] === "you") rules.players[1 - side] = "auto";
      set(rules.players, side, player);
    };
    const options = players.map((id): [string, string] => [id, titles[id] ?? capital(id)]);
    const count = whole(title, 1, 16, rules[name], (count) => set(rules, name, count));
    const speed = whole("Speed", 1, 9, rules.speeds[side], (speed) => set(rules.speeds, side, speed));
    return [
      el(
        "div.team",
        count,
        named(`${title}’ speed`, speed),
        named(`${title} played by`, choice("Played by", options, rules.players[side], seat)),
      ),
    ];
  };
  return [
    section(
      "Pieces",
      ...team(0, "pursuers"),
      ...team(1, "evaders"),
      row(
        flag("Pursuers fly", rules.flying[0], () => set(rules.flying, 0, !rules.flying[0])),
        flag("Evaders fly", rules.flying[1], () => set(rules.flying, 1, !rules.flying[1])),
      ),
      rules.players[0] !== "you" &&
        choice("Difficulty of the pursuers", difficulties, String(rules.difficulty), (level) => set(rules, "difficulty", Number(level))),
    ),
    section(
      "Sight",
      el(
        "div.pair",
        whole("Cells, or 0 for all", 0, 99, rules.sight, (sight) => set(rules, "sight", sight)),
        choice("Pursuers’ cone", cones, String(rules.cone), (width) => set(rules, "cone", Number(width))),
      ),
      row(flag("Walls block sight", rules.occlusion, () => set(rules, "occlusion", !rules.occlusion))),
    ),
  ];
}
