// Says how a chase stands.

import { plural } from "../dom";
import type { Match } from "./match";
import type { Scene } from "./routes";
import { type Mood, score, tell } from "./screen";

/** Returns how a match has ended, and whether the pursuers have won it. */
function outcome({ turns, captured, escaped, left }: Scene): [words: string, caught: boolean] {
  const all = captured + escaped + left;
  const time = plural(turns, "turn").replace(String(turns), turns.toLocaleString("en"));
  if (left > 0) return [`${all === 1 ? "The evader" : plural(left, "evader")} got away, still free after ${time}`, false];
  if (escaped === 0) return [`${all === 1 ? "Caught" : `All ${all} caught`} in ${time}`, true];
  if (captured === 0) return [`${all === 1 ? "Escaped" : `All ${all} escaped`} in ${time}`, false];
  return [`${captured} caught and ${escaped} escaped in ${time}`, false];
}

/** Fills the banner. The user is to move one piece, counted from 0, or none. */
export function report(match: Match, scene: Scene, piece: number | undefined, playing: boolean): void {
  const { captured, escaped, left } = scene;
  score(
    `Turn ${scene.turns}`,
    `${captured} of ${captured + escaped + left} caught`,
    escaped + scene.exits.length > 0 && `${escaped} escaped`,
  );
  const fog = scene.fog.length > 0 && "The dark cells may hide an opponent.";
  if (left === 0 || match.timeIsUp) {
    const [words, caught] = outcome(scene);
    const mood: Mood = match.user < 0 ? "none" : caught === (match.user === 0) ? "good" : "bad";
    tell(mood, words, left > 0 && "Press P to play on.", "N begins a new match, and R the same again.", scene.note);
  } else if (piece !== undefined) {
    const how = match.rules.speeds[match.user] > 1 ? "Aim with the arrows and press Space" : "Press an arrow, or Space to stay";
    tell("none", `Your move, for ${["pursuer", "evader"][match.user]} ${piece + 1}`, `${how}, or click a marked cell.`, fog, scene.note);
  } else {
    tell(
      "none",
      playing ? (match.rewound ? "Watching the replay" : "Playing") : "Paused",
      !playing && "Press P to play on.",
      fog,
      scene.note,
    );
  }
}
