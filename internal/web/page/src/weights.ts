// "Why this tile?": weights, and the maps that they give.

import { card, cardsFor, makeMaps } from "./cards";
import { type Action, type Child, el, hint, input, row, section } from "./dom";
import { byCount, describe, tilesInUse } from "./palette";
import { repeat } from "./repeat";
import { go, type Job } from "./shell";
import { run, say } from "./status";
import { save, session } from "./work";

const previews = 6;
const mostSliders = 64;
const factors = [0, 0.1, 0.25, 0.5, 1, 2, 4, 10, 30];
let cards: HTMLElement;
let shares: HTMLElement[] = [];

function preview(): Promise<void> {
  return run("job", async (signal) => {
    say("");
    cards.classList.add("stale");
    const counts = session.opened.names.map(() => 0);
    repeat("");
    await makeMaps([], previews, signal, (made, index) => {
      if (index < cards.children.length) cards.children[index].replaceWith(card(made, index));
      else cards.append(card(made, index));
      for (const tile of "map" in made ? made.map.tiles : []) counts[tile]++;
    });
    cards.classList.remove("stale");
    const cells = counts.reduce((sum, count) => sum + count, 0);
    for (const [tile, share] of shares.entries()) share.textContent = `${((100 * counts[tile]) / (cells || 1)).toFixed(1)}%`;
  });
}

function slider(tile: number): HTMLElement {
  const name = session.opened.names[tile];
  const { request } = session.work;
  const factor = Object.hasOwn(request.weights, name) ? request.weights[name] : 1;
  const range = Object.assign(input("range", 0, factors.length - 1, factors.indexOf(factor)), { ariaLabel: `Weight of ${name}` });
  const label = el("small", `${describe(tile)} ×${factor}`);
  range.oninput = () => {
    const factor = factors[range.valueAsNumber];
    request.weights = Object.fromEntries(Object.entries({ ...request.weights, [name]: factor }).filter(([, weight]) => weight !== 1));
    label.textContent = `${describe(tile)} ×${factor}`;
    save();
    preview();
  };
  return el("li", session.tileset.swatch(tile), el("div", range, label), shares[tile]);
}

function tilesToWeigh(): number[] {
  const { names } = session.opened;
  const tiles = tilesInUse();
  const common = byCount(tiles).slice(0, mostSliders);
  return tiles.filter((tile) => common.includes(tile) || Object.hasOwn(session.work.request.weights, names[tile]));
}

function reset(): void {
  session.work.request.weights = {};
  save();
  go();
}

const actions: Action[] = [{ label: "As in the examples", key: "X", run: reset }];

export const weightsJob: Job = {
  actions,
  side: () => [
    hint("Slide to ask for more or less of a tile. The figure is its share of these maps."),
    row(...actions),
    el("ul.odds", ...tilesToWeigh().map(slider)),
    tilesInUse().length > mostSliders && hint(`These are the ${mostSliders} commonest tiles.`),
  ],
  enter(): Child[] {
    cards = cardsFor(session.work.request);
    shares = session.opened.names.map(() => el("b"));
    preview();
    return [el("div.scroll.roomy", section("The same seed, with your weights", cards))];
  },
};
