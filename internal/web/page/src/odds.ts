// "Why this tile?": the odds for a cell that is clicked.

import { type Cell, call, type Odds } from "./api";
import { type Child, el, fill, hint, section } from "./dom";
import { swatchOf } from "./palette";
import { repeat } from "./repeat";
import type { Job } from "./shell";
import { run } from "./status";
import { colors } from "./tints";
import { viewport } from "./viewport";
import { draft, project, session } from "./work";

const panel = el("div.inspector");
const mostRivals = 12;

export function percent(chance: number): string {
  return chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`;
}

function tellOdds(odds: Odds, at: Cell): void {
  const rivals = odds.rivals
    .filter(({ tile }, i) => i < mostRivals || tile === odds.tile)
    .map(({ tile, chance, count, fits }) => {
      const bar = Object.assign(document.createElement("meter"), { value: chance });
      const seen = count > 0 ? `seen ${count}× just so` : "seen only in like places";
      const note = `${tile || "empty"} · ${seen}${fits ? "" : " · would not fit here"}`;
      return el(tile === odds.tile ? "li.own" : "li", swatchOf(tile), el("div", bar, el("small", note)), el("b", percent(chance)));
    });
  const where = odds.where.map((text) => `, ${text}`).join("");
  fill(
    panel,
    section(
      `Cell ${at}`,
      hint(`Next to the dotted cells${where}, the examples make these tiles likely:`),
      el("ul.odds", ...rivals),
      Object.keys(session.work.request.weights).length > 0 && hint("The odds are multiplied by your weights, from More or less."),
      odds.example && hint(`${odds.exact ? "This tile stands just so" : "The nearest thing to this is"} at ${odds.at} in ${odds.example}.`),
    ),
  );
}

function explain(at: Cell): Promise<void> {
  return run("job", async (signal) => {
    const { map } = draft();
    const odds = await call("explain", { project: project(), map, at, weights: session.work.request.weights }, signal);
    viewport.overlay = (pen) => {
      for (const { cell } of odds.context) pen.dot(cell);
      pen.ring(at, colors.evader);
    };
    viewport.redraw();
    tellOdds(odds, at);
    repeat(odds.command, { map });
  });
}

export const oddsJob: Job = {
  actions: [],
  side: () => [hint("Each tile is drawn by lot, from what the examples have in the same surroundings.")],
  enter(): Child[] {
    viewport.show(session.tileset, draft().map);
    viewport.gesture = { press: explain };
    return [viewport.element, fill(panel, section("Odds", hint("Click a cell to see what else it might have been.")))];
  },
};
