// Fetches the world's frames a page at a time, and keeps those near the playhead.

/** @import { Frame } from "./types" */

import { api } from "./api.js";

const PAGE = 100;
const KEPT_PAGES = 24;

export class Frames {
  /** @type {Map<number, Frame[]>} */
  #pages = new Map();
  #loading = false;
  /** Counts arrivals, so that views can tell when to draw again. */
  revision = 0;

  /**
   * @param {number} tick
   * @returns {Frame | undefined}
   */
  at(tick) {
    return this.#pages.get(Math.floor(tick / PAGE))?.[tick % PAGE];
  }

  /**
   * Loads one missing page around `tick`, the most urgent first.
   * @param {number} tick
   * @param {number} ticks The length of the match so far.
   */
  async load(tick, ticks) {
    const around = [tick, tick + 1, tick + PAGE, tick - 10].map((near) => Math.max(0, Math.min(near, ticks - 1)));
    const missing = around.find((near) => !this.at(near));
    if (this.#loading || missing === undefined || ticks === 0) return;
    this.#loading = true;
    try {
      const number = Math.floor(missing / PAGE);
      const known = this.#pages.get(number) ?? [];
      const rest = await api.frames(number * PAGE + known.length, PAGE - known.length);
      this.#pages.set(number, known.concat(rest));
      if (this.#pages.size > KEPT_PAGES) this.#pages.delete([...this.#pages.keys()][0]);
      this.revision += 1;
    } finally {
      this.#loading = false;
    }
  }
}
