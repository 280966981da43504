// Plays a game's frames at its own rate, whatever that of the screen, and tells each which buttons are down.

import { watchKeys } from "./keys";

const buttonOf: Record<string, string> = {
  ArrowLeft: "L",
  KeyA: "L",
  ArrowRight: "R",
  KeyD: "R",
  ArrowUp: "U",
  KeyW: "U",
  ArrowDown: "D",
  KeyS: "D",
  Space: "J",
  KeyZ: "J",
  KeyX: "X",
};
const longestLag = 250; // ms of frames that are made up for; after a longer wait the game just goes on

export class Frames {
  private rate = 0; // frames in a ms, or 0 while it is stopped
  private next = 0; // when a frame is due
  private readonly held = new Set<string>();
  private readonly tapped = new Set<string>(); // since the last frame, which counts them even if they are up again

  /** It calls play for each frame, show after some frames, and wake for a press. */
  constructor(private readonly game: { play: (buttons: string) => void; show: () => void; wake: () => void }) {}

  listen(signal: AbortSignal): void {
    this.held.clear();
    this.stop();
    watchKeys(Object.keys(buttonOf), signal, (code, down) => {
      this.catchUp(); // so that the frames before this moment have the buttons as they were
      if (!down) return void this.held.delete(code);
      this.held.add(code);
      this.game.wake();
      this.tapped.add(code);
    });
    const loop = (): void => {
      if (signal.aborted) return;
      this.catchUp();
      requestAnimationFrame(loop);
    };
    loop();
  }

  get running(): boolean {
    return this.rate > 0;
  }

  start(fps: number): void {
    this.rate = fps / 1000;
    this.next = performance.now() + 1 / this.rate;
    this.tapped.clear();
  }

  stop(): void {
    this.rate = 0;
  }

  private catchUp(): void {
    const now = performance.now();
    if (!this.running || this.next > now) return;
    for (this.next = Math.max(this.next, now - longestLag); this.running && this.next <= now; ) {
      this.next += 1 / this.rate;
      this.game.play([...this.held, ...this.tapped].map((code) => buttonOf[code]).join(""));
      this.tapped.clear();
    }
    this.game.show();
  }
}
