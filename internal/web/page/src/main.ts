// Puts the workshop together.

import { type Action, row, section } from "./dom";
import { editJob } from "./edit/editor";
import { netJob } from "./net";
import { oddsJob } from "./odds";
import { games, usualGame } from "./play/games";
import { follow, openFiles, openFirst } from "./sets";
import { setupJob } from "./setup/setup";
import { sheetJob } from "./sheet";
import { begin, go, type Job, setTheme, type Tab } from "./shell";
import { run } from "./status";
import { load } from "./store";
import { weightsJob } from "./weights";
import { draft, session } from "./work";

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
  setup: () => setupJob,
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

function jobOf(tab: Tab): Job {
  if (tab !== "setup" && tab !== "sheet") draft(); // taking the first map from the sheet may add to the tiles
  return jobs[tab]();
}

run("open", async () => {
  const theme = await load<string>("theme");
  if (theme) setTheme(theme);
  const tab = await openFirst();
  begin(jobOf);
  go(tab);
  follow();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) openFiles([...event.dataTransfer.files]);
  });
});
