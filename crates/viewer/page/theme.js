// The colours and names that the 3D view, the timeline and the panels share.

/** @import { Color, Player } from "./types" */

import { el } from "./dom.js";

export const FONT = getComputedStyle(document.documentElement).getPropertyValue("--sans");

export const INK = {
  text: "#e8ecf4",
  faint: "#7d879c",
  line: "#272e3e",
  ground: "#0b0e14",
  accent: "#ffc15e",
  bad: "#ff6b7a",
  good: "#5fdca0",
  plan: "#b79bff",
  sight: "#7fd4ff",
};

const PLAYERS = ["#4cc2ff", "#ff8a5c", "#7ee081", "#f58fdc", "#ffd95e", "#a58bff", "#4fe3d0", "#ff6b81"];
const TEAMS = [
  ["#ff6b6b", "#ff9671", "#f2558c", "#ffb199"],
  ["#4ca6ff", "#62d5ff", "#8794ff", "#a3ccff"],
];

/**
 * @param {Player[]} players
 * @param {number} index
 */
export function playerColor(players, index) {
  const team = players[index]?.team ?? null;
  if (team === null) return index in players ? PLAYERS[index % PLAYERS.length] : INK.text;
  const rank = players.slice(0, index).filter((player) => player.team === team).length;
  return TEAMS[team % 2][rank % 4];
}

/** @param {number} team */
export const teamColor = (team) => TEAMS[team % 2][0];

/** @param {number} index Hues lie a golden angle apart. Every fifth is then alike, and gets another lightness. */
export function areaColor(index) {
  const [middle, swing] = [[176, 79], [215, 40], [140, 110]][Math.floor(index / 5) % 3];
  const channel = (/** @type {number} */ third) => Math.round(middle + swing * Math.cos(index * 2.39996 + (third * 2 * Math.PI) / 3));
  return `#${[0, 1, 2].map((third) => channel(third).toString(16)).join("")}`;
}

/**
 * A player's name in its colour.
 * @param {Player[]} players
 * @param {number} index
 */
export function playerName(players, index) {
  const name = el("span", "name", players[index]?.name ?? "?");
  name.style.color = playerColor(players, index);
  return name;
}

/** @type {(hex: string) => Color} */
export const rgb = (hex) => /** @type {Color} */ ([1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255));

/** @param {string} name A weapon or item as a world names it. */
export const plainName = (name) => name.replace(/^.*\./, "").replaceAll("_", " ");

/**
 * @param {number} seconds
 * @param {number} [decimals]
 */
export function clock(seconds, decimals = 0) {
  const whole = Math.floor(seconds + 1e-6);
  const fraction = decimals ? Math.max(seconds - whole, 0).toFixed(decimals).slice(1) : "";
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}${fraction}`;
}
