// "Let me play it", for a map that is seen from above.

import { type Cell, call, type Grid } from "../api";
import { type Action, type Child, choice, el, fill, hint, input, pickFiles, plural, row, saveFile, section, sleep, whole } from "../dom";
import { repeat } from "../repeat";
import { type Job, refresh } from "../shell";
import { run, say } from "../status";
import { Tileset } from "../tileset";
import { viewport } from "../viewport";
import { draft, freshSeed, project, session } from "../work";
import { showBoard } from "./board";
import type { Scene, Turn } from "./routes";

const players = ["you", "auto", "lg", "fitted", "exact", "alphabeta", "minimax", "greedy", "trailmax", "random"];
const titles: Record<string, string> = {
  you: "You",
  auto: "Best available",
  lg: "Linguistic Geometry",
  exact: "Perfect",
  alphabeta: "Alpha-beta",
};
const gone: Cell = [-1, -1];
const pause = 160; // ms between moves that are watched
const mostTurns = 1000;

const setup: Omit<Turn, "project" | "map" | "steps" | "shown"> = {
  replay: "",
  pursuers: 2,
  evaders: 1,
  sight: 0,
  seed: 1,
  players: ["you", "auto"],
  heat: false,
  zones: false,
};
const banner = el("div.banner");
const slider = Object.assign(input("range", 0, 0, 0), { ariaLabel: "Move", oninput: () => look(slider.valueAsNumber) });
const reasons = el("div");
let playedOn = ""; // the project and the map of the match
let foreign: { tileset: Tileset; map: Grid } | null = null; // the board of a replay that was opened
let scene: Scene | null = null;
let chosen: Cell[] = [];
let playing: AbortSignal | null = null; // of the moves that are being made

function user(): number {
  return setup.players.indexOf("you");
}

/** Returns the user's move, once each of their pieces has one. */
function chosenMove(): Cell[] | undefined {
  return chosen.length === scene?.moves?.length ? chosen : undefined;
}

function show(): void {
  if (!scene) return;
  while (scene.moves?.[chosen.length]?.length === 0) chosen.push(gone);
  const { tileset, map } = foreign ?? { tileset: session.tileset, map: draft().map };
  showBoard(tileset, map, scene, user(), chosen);
  Object.assign(slider, { max: scene.states - 1 }, { value: scene.shown });
  const next = scene.moves && !chosenMove() && `Your move: click a marked cell for ${["pursuer", "evader"][user()]} ${chosen.length + 1}`;
  const title = scene.left === 0 ? `Caught in ${plural(scene.turns, "turn")}` : next || `Turn ${scene.turns}`;
  const fog = scene.fog.length > 0 && "The dark cells may hide an opponent.";
  const paused = !playing && !next && !scene.over && "Press P to play on.";
  fill(banner, el("b", title), el("span", [next && `Turn ${scene.turns}.`, paused, fog, scene.note].filter(Boolean).join(" ")));
  fill(reasons, ...(scene.zones?.duels ?? []).map(({ reason }) => hint(reason)));
  repeat(scene.command, { map: draft().map }, scene.replay);
}

async function ask(more: Partial<Turn>, signal: AbortSignal): Promise<Scene> {
  const turn = { ...setup, project: project(), map: draft().map, steps: 0, shown: -1, ...more };
  const next = await call("chase", turn, signal);
  [scene, setup.replay, setup.seed, chosen] = [next, next.replay, next.seed, []];
  return next;
}

/** Makes the user's move, and plays on until the match ends or it is their turn again. */
function playOn(): Promise<void> {
  return run("job", async (signal) => {
    say("");
    playing = signal;
    try {
      let now = await ask({ move: chosenMove() }, signal);
      while (!now.over && !now.moves && (user() >= 0 || now.turns < mostTurns)) {
        show();
        [now] = await Promise.all([ask({ steps: 1 }, signal), sleep(pause, signal)]);
      }
    } finally {
      if (playing === signal) halt();
    }
  });
}

function halt(): void {
  playing = null;
  if (scene) show();
  else fill(banner, el("b", "There is no match"), el("span", "Press N to begin one."));
}

/** Shows one state. The slider moves at once, so that quick steps add up. */
function look(shown: number): Promise<void> {
  slider.valueAsNumber = shown;
  playing = null;
  return run("job", async (signal) => {
    if (scene) await ask({ shown: slider.valueAsNumber }, signal);
    show();
  });
}

function begin(): Promise<void> {
  [scene, foreign] = [null, null];
  Object.assign(setup, { replay: "", seed: freshSeed() });
  fill(banner, el("b", "Setting up…"));
  viewport.overlay = () => {};
  viewport.show(session.tileset, draft().map);
  return playOn();
}

function choose(cell: Cell | null | undefined): void {
  if (!cell || !scene?.moves?.[chosen.length]?.some((move) => String(move) === String(cell))) return;
  chosen.push(cell);
  show();
  if (chosenMove()) playOn();
}

function openReplay([file]: File[]): Promise<void> {
  return run("job", async (signal) => {
    const watching = { players: ["auto", "auto"] as Turn["players"], seed: 0 };
    const { rows, grid } = await ask({ ...watching, replay: await file.text(), shown: 0 }, signal);
    Object.assign(setup, watching);
    const opened = await call("open", { set: "arena", solid: {}, grid }, signal);
    const tiles = [...rows.join("")].map((name) => opened.names.indexOf(name));
    foreign = { tileset: await Tileset.of(opened), map: { name: "", width: rows[0].length, height: rows.length, tiles } };
    refresh();
    show();
  });
}

function toggle(label: string, key: string, what: "heat" | "zones"): Action {
  const flip = (): void => {
    setup[what] = !setup[what];
    refresh();
    if (playing) playOn();
    else if (scene) look(scene.shown);
  };
  return { label, key, pressed: () => setup[what], run: flip };
}

const starting: Action[] = [
  { label: "New match", key: "N", primary: true, run: begin },
  { label: "Stay put", key: "S", run: () => choose(scene?.pieces[user()]?.[chosen.length]) },
];
const stepping: Action[] = [
  { label: "Back", key: "←", run: () => look(slider.valueAsNumber - 1) },
  { label: "On", key: "→", run: () => look(slider.valueAsNumber + 1) },
  { label: "Play on", key: "P", run: playOn },
];
const layers = [toggle("Heat map", "M", "heat"), toggle("Zones", "Z", "zones")];

function team(side: number, name: "pursuers" | "evaders"): HTMLElement {
  const title = name[0].toUpperCase() + name.slice(1);
  const seat = (player: string): void => {
    setup.players[side] = player;
    if (player === "you" && setup.players[1 - side] === "you") setup.players[1 - side] = "auto";
    refresh();
    begin();
  };
  const options = players.map((id): [string, string] => [id, titles[id] ?? id[0].toUpperCase() + id.slice(1)]);
  return el(
    "div.pair.uneven",
    whole(title, 1, 16, setup[name], (count) => Object.assign(setup, { [name]: count }) && begin()),
    choice(`${title} played by`, options, setup.players[side], seat),
  );
}

function side(): Child[] {
  const files = row(
    { label: "Save…", run: () => scene && saveFile("replay.json", scene.replay) },
    { label: "Open…", run: () => pickFiles(false, openReplay) },
  );
  return [
    section(
      "A chase",
      team(0, "pursuers"),
      team(1, "evaders"),
      whole("Sight in cells, or 0 for no fog", 0, 99, setup.sight, (sight) => Object.assign(setup, { sight }) && begin()),
      row(...starting),
    ),
    section("Replay", slider, row(...stepping), files),
    section(
      "Show",
      row(...layers),
      setup.heat && hint("A number is how many turns an evader there would last against perfect pursuers who move next; ∞ is for ever."),
      setup.zones && hint("The tint is what the evader reaches first. Lines are its ways out; dots are how the pursuers cut them off."),
      reasons,
    ),
  ];
}

function enter(): Child[] {
  const board = JSON.stringify([project(), session.opened.stamp, draft().map]);
  viewport.gesture = { press: choose };
  if (board === playedOn && scene) show();
  else begin();
  playedOn = board;
  return [el("div.column", banner, viewport.element)];
}

function leave(): void {
  playing = null;
}

export const chaseJob: Job = { actions: [...starting, ...stepping, ...layers], side, enter, leave };
