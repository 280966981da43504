// Puts the workshop together.

import { type Action, row, section } from "./dom";
import { editJob } from "./editor";
import { netJob } from "./net";
import { oddsJob } from "./odds";
import { games, usualGame } from "./play/games";
import { openFiles, openFirst } from "./sets";
import { sheetJob } from "./sheet";
import { begin, go, type Job, setTheme, type Tab } from "./shell";
import { run, say } from "./status";
import { load } from "./store";
import { weightsJob } from "./weights";
import { session } from "./work";

type Part = [label: string, key: string, job: Job];

/** Makes one tab of several jobs. Until the user picks one, the usual is shown. */
function tabOf(title: string, parts: Part[], usual: () => Job): () => Job {
  let picked: { job: Job; set: string } | undefined;
  return () => {
    const { set } = session.work;
    const shown = picked?.set === set ? picked.job : usual();
    const pick = (job: Job): void => {
      picked = { job, set };
      go();
    };
    const switches = parts.map(([label, key, job]): Action => ({ label, key, pressed: () => job === shown, run: () => pick(job) }));
    return { ...shown, actions: [...switches, ...shown.actions], side: () => [section(title, row(...switches)), ...shown.side()] };
  };
}

const jobs: Record<Tab, () => Job> = {
  sheet: () => sheetJob,
  edit: () => editJob,
  play: tabOf("Game", games, usualGame),
  why: tabOf(
    "Look at",
    [
      ["Odds", "O", oddsJob],
      ["Step by step", "S", netJob],
      ["More or less", "W", weightsJob],
    ],
    () => oddsJob,
  ),
};

run("open", async (signal) => {
  const theme = await load<string>("theme");
  if (theme) setTheme(theme);
  const fault = await openFirst(signal);
  begin((tab) => jobs[tab]());
  go(await load<Tab>("tab"));
  if (fault) say(fault, true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) openFiles([...event.dataTransfer.files]);
  });
});
