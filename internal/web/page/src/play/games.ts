// The ways to play a map.

import type { Job } from "../shell";
import { session } from "../work";
import { chaseJob } from "./chase";
import { runJob } from "./runner";

export const games: [label: string, key: string, job: Job][] = [
  ["Platformer", "Q", runJob],
  ["Chase", "C", chaseJob],
];

/** Returns the game that suits the examples and their rule. */
export function usualGame(): Job {
  return session.opened.side || session.work.request.rule.startsWith("platformer") ? runJob : chaseJob;
}
