// The sheet of icons and numerals that badges show.

import { FONT } from "../theme.js";

export const COLUMNS = 12;
const CELL = 64;

/** Outlines on a square of 24 units. */
const ICONS = {
  health: "M9.7 5h4.6v4.7H19v4.6h-4.7V19H9.7v-4.7H5V9.7h4.7z",
  armor: "M12 4.5l6.5 2.2v5.3c0 3.7-2.9 6.3-6.5 7.8-3.6-1.5-6.5-4.1-6.5-7.8V6.7z",
  weapon: "M4 8h16v4.3h-6.5l-.8 2.2H10.5l-1 3.5H5.2l1.7-5.7H4z",
  ammo: "M7 18V10q0-3 2-4.5 2 1.5 2 4.5v8zM13 18V10q0-3 2-4.5 2 1.5 2 4.5v8z",
  adrenaline: "M13.5 4L6.5 13.3h4.5L10.5 20l7-9.3H13z",
  power: "M12 4l2.3 5.2 5.7.6-4.3 3.8 1.2 5.6L12 16.3l-4.9 2.9 1.2-5.6L4 9.8l5.7-.6z",
  flag: "M7 4.5h2V6h9.5l-2.5 3.8 2.5 3.7H9v6H7z",
  other: "M12 6l6 6-6 6-6-6z",
  dead: "M6 8l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z",
};
const NAMES = [...Object.keys(ICONS), "?", "", ...Array.from({ length: 100 }, (_, number) => String(number))];

/** @param {string} name An icon, "?", "" or a number below 100. */
export const glyph = (name) => (NAMES.includes(name) ? NAMES.indexOf(name) : NAMES.indexOf("other"));

export function drawGlyphs() {
  const sheet = Object.assign(document.createElement("canvas"), { width: COLUMNS * CELL, height: COLUMNS * CELL });
  const context = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  Object.assign(context, { fillStyle: "white", font: `700 12px ${FONT}`, textAlign: "center" });
  const outlines = Object.values(ICONS);
  NAMES.forEach((name, index) => {
    context.setTransform(CELL / 24, 0, 0, CELL / 24, (index % COLUMNS) * CELL, Math.floor(index / COLUMNS) * CELL);
    if (index in outlines) context.fill(new Path2D(outlines[index]));
    else context.fillText(name, 12, 16.4);
  });
  return sheet;
}
