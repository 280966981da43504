// A chase on a map that is seen from above: the user's moves and edits, and the replay.

import type { Cell } from "../api";
import { type Action, button, type Child, el, fill, hint, input, pickFiles, row, saveFile, section, sleep } from "../dom";
import { repeat } from "../repeat";
import { type Job, refresh } from "../shell";
import { run, say, stop } from "../status";
import { viewport } from "../viewport";
import { draft, freshSeed, project, session } from "../work";
import type { Choice } from "./board";
import { report } from "./chase-banner";
import { rules, rulesPanel } from "./chase-rules";
import { mapChoice } from "./controls";
import { arrows, cellsToward, type Way, watchKeys, watchSteps } from "./keys";
import { layers, Match } from "./match";
import type { Edit } from "./routes";
import { among, arrive, depart, onClick, orTell, same, screen, tell } from "./screen";

const gone: Cell = [-1, -1];
const moveTime = 150; // ms for each side's move that is watched
const toTheEnd = 2000; // moves

const slider = Object.assign(input("range", 0, 0, 0), { ariaLabel: "Move", oninput: () => look(slider.valueAsNumber) });
const reasons = el("div");
let match: Match;
let playedOn = ""; // the project and the map of the match
let choice: Choice = { side: -1, cells: [] };
let tool: "move" | "door" | "exit" = "move";
let playing: AbortSignal | null = null; // of the moves that are being made

/** Returns the user's piece whose cell is to be chosen next, if any. */
function pieceToMove(): number | undefined {
  return choice.cells.length < (match.scene?.moves?.length ?? 0) ? choice.cells.length : undefined;
}

function show(): void {
  const { scene } = match;
  if (!scene) return;
  while (scene.moves?.[choice.cells.length]?.length === 0) choice.cells.push(gone);
  match.board.show(scene, choice);
  report(match, scene, pieceToMove(), playing !== null);
  Object.assign(slider, { max: scene.states - 1 }, { value: scene.shown });
  playButton.ariaPressed = String(playing !== null);
  useTagged.hidden = scene.tagged.length === 0;
  fill(reasons, ...(scene.zones?.duels ?? []).map(({ reason }) => hint(reason)));
  repeat(scene.command, { map: draft().map }, scene.replay);
}

async function ask(signal: AbortSignal, more: Parameters<Match["ask"]>[1]): Promise<void> {
  try {
    await match.ask(signal, more);
  } finally {
    if (!signal.aborted) choice = { side: match.user, cells: [] };
  }
}

/** Makes a first request, and then plays on until the match ends or it is the user's turn. A replay stops at its last state. */
function playOn(first: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
  return run("job", async (signal) => {
    say("");
    playing = signal;
    try {
      await first(signal);
      const replaying = match.rewound;
      for (let { scene } = match; scene; { scene } = match) {
        if (replaying ? !match.rewound : scene.over || scene.moves || match.timeIsUp) break;
        show();
        const steps = replaying || match.user >= 0 ? 1 : 2 - scene.toMove;
        await Promise.all([ask(signal, replaying ? { shown: scene.shown + 1 } : { steps }), sleep(moveTime * steps, signal)]);
      }
    } finally {
      if (playing === signal) {
        playing = null;
        show();
      }
    }
  });
}

/** Goes on from the state that is shown, with the user's move if that is whole. */
function resume(): Promise<void> {
  const move = match.scene?.moves && pieceToMove() === undefined ? choice.cells : undefined;
  return playOn((signal) => ask(signal, { move, shown: match.rewound ? match.scene?.shown : -1 }));
}

/** Stops, and shows one state. The slider moves at once, so that quick steps add up. */
function look(shown: number): Promise<void> {
  slider.valueAsNumber = shown;
  playing = null;
  return run("job", async (signal) => {
    if (match.scene) await ask(signal, { shown: slider.valueAsNumber });
    show();
  });
}

async function pause(): Promise<void> {
  stop("job");
  playing = null;
  show();
}

function playOrPause(): Promise<void> {
  if (playing) return pause();
  if (match.scene?.over && !match.rewound) return playOn((signal) => ask(signal, { shown: 0 }));
  match.extend();
  return resume();
}

function skip(): Promise<void> {
  return playOn((signal) => ask(signal, { steps: match.rewound ? 0 : toTheEnd }));
}

function begin(seed: number): Promise<void> {
  match = new Match(structuredClone(rules), seed || freshSeed());
  tell("none", "Setting up…");
  viewport.overlay = () => {};
  viewport.show(session.tileset, draft().map);
  return playOn((signal) => orTell("There is no match", signal, ask(signal, {})));
}

function again(): void {
  begin(match.seed);
}

function openReplay([file]: File[]): Promise<void> {
  return playOn(async (signal) => {
    const opened = new Match({ ...rules, players: ["auto", "auto"], difficulty: 0 }, 0, await file.text());
    await opened.open(signal);
    match = opened;
    choice = { side: -1, cells: [] };
  });
}

function choose(cell: Cell | null | undefined): void {
  if (!cell || !among(match.scene?.moves?.[choice.cells.length], cell)) return;
  choice = { side: choice.side, cells: [...choice.cells, cell] };
  match.extend();
  show();
  viewport.follow(match.board.tileset.middle(cell));
  if (pieceToMove() === undefined) resume();
}

function ownCell(): Cell | null | undefined {
  return match.scene?.pieces[match.user]?.[choice.cells.length];
}

/** Moves the user's piece, or aims a fast one. */
function aim(from: Cell, way: Way): void {
  const cells = cellsToward(match.board.tileset, match.board.map, from, way);
  const legal = cells.find((cell) => among(match.scene?.moves?.[choice.cells.length], cell));
  if (match.rules.speeds[match.user] === 1) {
    choose(legal);
  } else {
    choice.aim = legal ?? (match.rules.flying[match.user] ? cells[0] : undefined) ?? from;
    show();
  }
}

/** Takes an arrow key. With no piece to move, left and right step through the replay. */
function steer(way: Way): void {
  const from = choice.aim ?? ownCell();
  if (from && pieceToMove() !== undefined) aim(from, way);
  else if (way[0] && (match.user < 0 || match.rewound || match.scene?.over)) look(slider.valueAsNumber + way[0]);
}

/** Changes the match where it now stands. If it was paused, it stays so. */
function edit(change: Edit): void {
  match.edit(change);
  if (playing || match.user >= 0) playOn((signal) => ask(signal, {}));
  else look(Number(slider.max));
}

/** Makes a cell an exit, or an ordinary cell again, in this match and in the next. */
function toggleExit(cell: Cell): void {
  const off = among(match.scene?.exits, cell);
  if (match.seed) rules.exits = off ? rules.exits.filter((exit) => !same(exit, cell)) : [...rules.exits, cell];
  if (match.scene?.over && match.seed) again();
  else edit({ edit: "exit", at: cell, off });
}

function click(cell: Cell): void {
  if (!match.scene || tool === "move") choose(cell);
  else if (tool === "door") edit({ edit: match.isOpen(cell) ? "close" : "open", at: cell });
  else if (match.isOpen(cell)) toggleExit(cell);
  else say("An exit must be on an open cell.", true);
}

function takeTagged(): void {
  rules.exits = match.scene?.tagged ?? [];
  again();
}

function toggle(label: string, key: string, what: keyof typeof layers): Action {
  const flip = (): void => {
    layers[what] = !layers[what];
    refresh();
    if (playing) resume();
    else look(slider.valueAsNumber);
  };
  return { label, key, pressed: () => layers[what], run: flip };
}

function pick(label: string, key: string, what: typeof tool): Action {
  const take = (): void => {
    tool = what;
    refresh();
  };
  return { label, key, pressed: () => tool === what, run: take };
}

const starting: Action[] = [
  { label: "New match", key: "N", primary: true, run: () => begin(0) },
  { label: "Again", key: "R", run: again },
];
const stay: Action = { label: "Stay put", key: "S", run: () => choose(ownCell()) };
const tools = [pick("Move", "V", "move"), pick("Door", "D", "door"), pick("Exit", "X", "exit")];
const showing = [toggle("Heat map", "M", "heat"), toggle("Zones", "Z", "zones")];
const stepping: Action[] = [
  { label: "Back", key: ",", run: () => look(slider.valueAsNumber - 1) },
  { label: "Play or pause", key: "P", run: playOrPause },
  { label: "On", key: ".", run: () => look(slider.valueAsNumber + 1) },
  { label: "To the end", key: "L", run: skip },
];
const files: Action[] = [
  { label: "Save…", run: () => match.scene && saveFile("replay.json", match.scene.replay) },
  { label: "Open…", run: () => pickFiles(false, openReplay) },
];
const stepButtons = stepping.map(button);
const playButton = stepButtons[1];
const useTagged = button({ label: "Use the map’s exits and goals", run: takeTagged });
const transport = el("div.transport", ...stepButtons, slider, ...files.map(button));

function side(): Child[] {
  return [
    section("A chase", mapChoice(), row(...starting)),
    section(
      "A click",
      row(...tools),
      tool === "door" && hint("It shuts an open cell, or opens a wall."),
      tool === "exit" && el("div.row", useTagged),
    ),
    section(
      "Show",
      row(...showing),
      layers.heat && hint("A number is how many turns an evader there would last against perfect pursuers who move next; ∞ is for ever."),
      layers.zones && hint("The tint is what the evader reaches first. Lines are its ways out; dots are how the pursuers cut them off."),
      layers.zones && reasons,
    ),
    ...rulesPanel(again),
  ];
}

function enter(): Child[] {
  const visit = arrive();
  const board = JSON.stringify([project(), session.opened.stamp, draft().map]);
  watchSteps(arrows, visit, steer);
  watchKeys(["Space"], visit, (_, down) => down && choose(choice.aim ?? ownCell()));
  viewport.gesture = onClick(click);
  if (board !== playedOn) rules.exits = [];
  if (board === playedOn && match.scene) show();
  else begin(0);
  playedOn = board;
  return screen(transport);
}

function leave(): void {
  playing = null;
  depart();
}

export const chaseJob: Job = { actions: [...starting, stay, ...tools, ...showing, ...stepping], side, enter, leave };
