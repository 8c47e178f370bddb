// Names and health bars, drawn flat over the 3D view so that they stay sharp.

/** @import { Point } from "../types" */

import { freshContext } from "../dom.js";
import { FONT, INK } from "../theme.js";
import { clamp, transform } from "./math.js";

/** @typedef {{ at: Point, text: string, color: string, player?: number, health?: number, faint?: boolean }} Label */

const HEIGHT = 19;
const LONGEST_TEXT = 24;

export class Labels {
  /** @type {{ x: number, y: number, width: number, player?: number }[]} */
  #placed = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * The player whose label, or the body under it, is at this pixel.
   * @param {number} x
   * @param {number} y
   */
  playerAt(x, y) {
    const hit = this.#placed.find((box) => box.player !== undefined && Math.abs(x - box.x) < box.width / 2 && y > box.y && y < box.y + 3 * HEIGHT);
    return hit?.player;
  }

  /**
   * @param {Label[]} labels The most important first: later ones give way.
   * @param {Float32Array} viewProjection
   * @param {boolean} crosshair
   */
  draw(labels, viewProjection, crosshair) {
    const context = freshContext(this.canvas);
    const { clientWidth, clientHeight } = this.canvas;
    Object.assign(context, { font: `600 11px ${FONT}`, textAlign: "center" });
    this.#placed = [];
    for (const label of labels) {
      const [clipX, clipY, , depth] = transform(viewProjection, label.at);
      if (depth <= 0) continue;
      const text = label.text.length > LONGEST_TEXT ? `${label.text.slice(0, LONGEST_TEXT)}…` : label.text;
      const width = Math.ceil(context.measureText(text).width) + 14;
      const x = ((1 + clipX / depth) / 2) * clientWidth;
      let y = ((1 - clipY / depth) / 2) * clientHeight - HEIGHT - 5;
      const covers = () => this.#placed.some((box) => Math.abs(box.x - x) < (box.width + width) / 2 && Math.abs(box.y - y) <= HEIGHT);
      if (label.faint && covers()) continue;
      while (covers()) y -= 2;
      this.#placed.push({ x, y, width, player: label.player });
      context.globalAlpha = label.faint ? 0.6 : 1;
      context.fillStyle = `${INK.ground}d9`;
      context.beginPath();
      context.roundRect(x - width / 2, y, width, HEIGHT, 5);
      context.fill();
      context.fillStyle = label.color;
      context.fillText(text, x, y + (label.health === undefined ? 13.5 : 12));
      if (label.health === undefined) continue;
      context.fillStyle = label.health > 35 ? INK.good : INK.bad;
      context.fillRect(x - width / 2 + 5, y + HEIGHT - 3.5, (width - 10) * clamp(label.health / 100, 0, 1), 1.5);
    }
    if (!crosshair) return;
    Object.assign(context, { globalAlpha: 0.85, strokeStyle: INK.text, lineWidth: 1.5 });
    context.translate(clientWidth / 2, clientHeight / 2);
    context.stroke(new Path2D("M-10 0h6M4 0h6M0-10v6M0 4v6"));
  }
}
