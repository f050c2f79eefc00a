// Keys, the buttons that stand for them, the stick of a touch screen, and files.

import { element } from "./messages.js";

const DIRECTIONS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};

export class Controls {
  readonly #held = new Set<string>();
  #thumb: [right: number, down: number] = [0, 0];

  /** `actions` are by `KeyboardEvent.code`. */
  constructor(actions: Record<string, () => void>) {
    addEventListener("keydown", (event) => {
      const isForButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
      if (!event.repeat && !event.ctrlKey && !event.metaKey && !isForButton) {
        this.#held.add(event.code);
        actions[event.code]?.();
      }
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    for (const button of document.querySelectorAll("button")) {
      // It takes no focus from a pointer, so that Space still jumps.
      button.addEventListener("mousedown", (event) => event.preventDefault());
      button.addEventListener("click", () => actions[button.dataset.key ?? ""]?.());
    }
    this.#watchStick(element("#stick"));
  }

  /** On the screen. Its length is at most 1. */
  stick(): [right: number, down: number] {
    const push = (codes: string[]) => Number(codes.some((code) => this.#held.has(code)));
    const right = push(DIRECTIONS.right) - push(DIRECTIONS.left) + this.#thumb[0];
    const down = push(DIRECTIONS.down) - push(DIRECTIONS.up) + this.#thumb[1];
    const excess = Math.max(1, Math.hypot(right, down));
    return [right / excess, down / excess];
  }

  #watchStick(pad: HTMLElement): void {
    const knob = pad.firstElementChild as HTMLElement;
    const move = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const { x, y, width } = pad.getBoundingClientRect();
      const share = (offset: number) => Math.max(-1, Math.min(1, (4 * (offset - width / 2)) / width));
      this.#thumb = pad.hasPointerCapture(pointerId) ? [share(clientX - x), share(clientY - y)] : [0, 0];
      knob.style.translate = this.#thumb.map((part) => `${(part * width) / 4}px`).join(" ");
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      move(event);
    });
    pad.addEventListener("pointermove", move);
    pad.addEventListener("lostpointercapture", move);
  }
}

/** Takes a file that is dropped on the page, or picked. Gives what opens the picker. */
export function onFile(listener: (file: File) => void): () => void {
  const picker = element<HTMLInputElement>("input");
  const take = (files?: FileList | null) => files?.[0] && listener(files[0]);
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = ""; // so that the same file can be picked again
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  return () => picker.click();
}
