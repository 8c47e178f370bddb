// The keyboard's shortcuts, and the sheet that lists them.

/** @import { Session } from "./session.js" */

import { byId, el, fill } from "./dom.js";
import { CAMERAS, SPEEDS } from "./session.js";

/** @param {Session} session */
export function bindKeys(session) {
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  /** @type {<T>(list: readonly T[], value: T, by: number) => T} */
  const beside = (list, value, by) => list[list.indexOf(value) + by] ?? value;
  const fiveSeconds = 5 / session.seconds(1);
  const cycle = (/** @type {number} */ by) => (session.player + by + session.players.length) % session.players.length;

  /** @type {[keys: string[], does: string, act: (side: 1 | -1) => unknown][]} */
  const shortcuts = [
    [["Space"], "Play or pause", () => session.toggle()],
    [["←", "→"], "One tick back or forward", (side) => session.guard(session.step(side))],
    [["J", "L"], "Five seconds back or forward", (side) => session.seek(session.tick + side * fiveSeconds)],
    [[",", "."], "The bot's previous or next line", (side) => session.guard(session.stepLine(side > 0 ? "next" : "previous"))],
    [["P", "N"], "The bot's previous or next mark", (side) => session.stepMark(side)],
    [["Home", "End"], "The start or the end", (side) => session.seek(side > 0 ? session.lastTick : 0)],
    [["-", "+"], "Slower or faster", (side) => session.setSpeed(beside(SPEEDS, session.speed, side))],
    [["[", "]"], "The previous or next bot", (side) => session.choose(cycle(side))],
    [["C"], "The next camera", () => (session.camera = CAMERAS[(CAMERAS.indexOf(session.camera) + 1) % CAMERAS.length])],
    [["W"], "Why the bot's last action?", () => session.mind?.actions[0] && session.explain(session.mind.actions[0].at)],
    [["/"], "Search the beliefs", () => Object.assign(session, { tab: "beliefs", why: null }) && requestAnimationFrame(() => byId("search").focus())],
    [["Esc"], "Close the explanation", () => (session.why = null)],
    [["?"], "This list", () => help.showModal()],
  ];
  /** @type {Record<string, string>} */
  const names = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", "=": "+" };

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || help.open || target.matches("input:not([type=checkbox]), select")) return;
    const key = names[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
    const shortcut = shortcuts.find(([keys]) => keys.includes(key));
    if (!shortcut || (key === "Space" && target.matches("input"))) return;
    event.preventDefault();
    shortcut[2](shortcut[0].indexOf(key) === 0 ? -1 : 1);
  });

  const rows = shortcuts.flatMap(([keys, does]) => [el("dt", "", ...keys.map((key) => el("kbd", "", key))), el("dd", "", does)]);
  fill(byId("shortcuts"), ...rows);
  byId("show-help").addEventListener("click", () => help.showModal());
  help.addEventListener("click", () => help.close());
}
