// Words over the scene, which make room for each other.

import { element } from "./messages.js";

export interface Label {
  id: string;
  text: string;
  color: string;
  /** What it names, in pixels. It stands over that. */
  left: number;
  top: number;
  /** For the browser test to read. */
  data?: Record<string, string | number>;
}

export class Labels {
  readonly #shown = new Map<string, HTMLElement>();

  /** Each rises over those before it that it would hide. */
  show(labels: readonly Label[]): void {
    for (const [id, node] of this.#shown) {
      node.hidden = !labels.some((label) => label.id === id);
    }
    const taken: DOMRect[] = [];
    for (const { id, text, color, left, top, data } of labels) {
      const node = this.#node(id);
      node.textContent = text;
      node.style.background = color;
      Object.assign(node.dataset, { left, top, ...data });
      const { offsetWidth: width, offsetHeight: height } = node;
      const box = new DOMRect(left - width / 2, top - height, width, height);
      for (const other of taken.sort((a, b) => b.top - a.top)) {
        if (box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom) {
          box.y = other.top - height;
        }
      }
      taken.push(box);
      node.style.translate = `${box.x}px ${box.y}px`;
    }
  }

  #node(id: string): HTMLElement {
    const node = this.#shown.get(id) ?? element("main").appendChild(document.createElement("div"));
    this.#shown.set(id, Object.assign(node, { id, className: "label" }));
    return node;
  }
}
