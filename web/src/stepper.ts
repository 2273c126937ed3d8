// Back, Play and Next buttons with a slider, for going through anything that has steps.

import { byId, dim } from "./dom";

export class Stepper {
  at = 0;
  private last = 0;
  private timer?: number;
  private readonly buttons: HTMLButtonElement[];
  private readonly slider: HTMLInputElement;

  /** `show` is told of each step that the user or the clock goes to. */
  constructor(
    root: HTMLElement,
    private readonly stepMs: number,
    private readonly show: (isPlaying: boolean) => void,
  ) {
    root.append(byId<HTMLTemplateElement>("stepper").content.cloneNode(true));
    this.buttons = [...root.querySelectorAll("button")];
    this.slider = root.querySelector("input")!;
    const [back, play, next] = this.buttons;
    back?.addEventListener("click", () => this.goTo(this.at - 1));
    next?.addEventListener("click", () => this.goTo(this.at + 1));
    play?.addEventListener("click", () => (this.timer ? this.goTo(this.at) : this.play()));
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
  }

  /** Returns to the start, of this many steps. */
  reset(last: number): void {
    [this.at, this.last] = [0, last];
    this.pause();
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.draw();
  }

  goTo(step: number): void {
    this.at = Math.max(0, Math.min(step, this.last));
    this.pause();
    this.show(false);
  }

  private play(): void {
    const advance = (): void => {
      this.at = this.at === this.last ? 0 : this.at + 1;
      if (this.at === this.last) return this.goTo(this.last);
      this.draw();
      this.show(true);
    };
    this.timer = setInterval(advance, this.stepMs);
    advance();
  }

  private draw(): void {
    const [back, play, next] = this.buttons;
    dim(back!, this.at === 0);
    dim(next!, this.at === this.last);
    play!.textContent = this.timer ? "Pause" : "Play";
    this.slider.max = String(this.last);
    this.slider.value = String(this.at);
    this.slider.setAttribute("aria-valuetext", `${this.at} of ${this.last}`);
  }
}
