// The ways to play a map.

import type { Job } from "../shell";
import { session } from "../work";
import { chaseJob } from "./chase";
import { endlessJob } from "./endless";
import { runJob } from "./runner";
import { walkJob } from "./walk";

export const games: [label: string, key: string, job: Job][] = [
  ["Walk", "G", walkJob],
  ["Platformer", "Q", runJob],
  ["Chase", "C", chaseJob],
  ["Endless", "E", endlessJob],
];

/** Returns the game that suits the rule or, without one, the view. */
export function usualGame(): Job {
  const [rule] = session.work.request.rule.split(" ");
  return { walk: walkJob, platformer: runJob, chase: chaseJob }[rule] ?? (session.opened.side ? runJob : walkJob);
}
