// What frames the 3D view: the title, the scoreboard, the kill feed, notices and the view's controls.

/** @import { Session } from "./session.js" */
/** @import { Frame, Mark, Player } from "./types" */

import { writeAddress } from "./address.js";
import { button, byId, changes, el, fill, icon, onChoice, press } from "./dom.js";
import { clock, plainName, playerColor, playerName, teamColor } from "./theme.js";

const FEED_SECONDS = 6;
const FEED_LINES = 5;
/** @type {Record<string, string>} */
const MODES = { dm: "Deathmatch", tdm: "Team deathmatch", ctf: "Capture the flag" };

/**
 * @param {Mark} mark
 * @param {Player[]} players
 */
export function describe({ kind, player, other, text }, players) {
  const name = playerName(players, player);
  if (kind === "chat") return [name, el("span", "said", text)];
  if (kind !== "kill") return [name, el("span", "how", kind === "plan" ? `planned ${text}` : text)];
  const how = el("span", "how", plainName(text));
  return other === null || other === player ? [name, icon("skull"), how] : [playerName(players, other), how, icon("arrow"), name];
}

export class Hud {
  #scoresChanged = changes();
  #feedChanged = changes();
  #controlsChanged = changes();
  #noticeChanged = changes();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const { map, mode, world, seed } = session.match;
    document.title = `${map} · fraglog`;
    byId("map").textContent = map;
    fill(byId("facts"), ...[MODES[mode] ?? mode, world, `seed ${seed}`].map((fact) => el("span", "", fact)));
    onChoice(byId("cameras"), (camera) => (session.camera = camera));
    onChoice(byId("layers"), (layer) => session.toggleLayer(layer));
    const roof = /** @type {HTMLInputElement} */ (byId("roof"));
    roof.addEventListener("input", () => (session.roof = roof.valueAsNumber));
    roof.addEventListener("pointerup", () => roof.blur());
    byId("state").addEventListener("click", () => {
      session.seek(session.lastTick);
      session.play();
    });
    byId("share").addEventListener("click", () => this.#share());
  }

  async #share() {
    const label = byId("share-label");
    this.session.pause();
    writeAddress(this.session);
    const copied = navigator.clipboard.writeText(location.href);
    label.textContent = await copied.then(() => "Copied", () => "Copy the address");
    setTimeout(() => (label.textContent = "Copy link"), 1500);
  }

  update() {
    const { camera, layers, live, complete, atLiveEdge, frames, tick } = this.session;
    const frame = frames.at(tick);
    if (frame) this.#showScores(frame);
    this.#showFeed();
    this.#showNotice();
    const running = atLiveEdge ? (live?.paused ? "Live, paused" : "Live") : "Back to live";
    const state = live ? running : complete ? "Replay" : "Replay, cut short";
    if (!this.#controlsChanged(camera, layers, state)) return;
    press(byId("cameras"), camera);
    byId("stage").dataset.camera = camera;
    for (const toggle of byId("layers").querySelectorAll("button")) toggle.ariaPressed = String(layers.has(toggle.dataset.value ?? ""));
    Object.assign(byId("state"), { textContent: state, disabled: !live, className: state === "Live" ? "on-air" : "" });
  }

  /** @param {Frame} frame */
  #showScores({ bodies, team_scores }) {
    const { players, player: chosen } = this.session;
    const figures = bodies.map(({ present, alive, score, kills, deaths }) => [present, alive, score, kills, deaths]);
    if (!this.#scoresChanged(players, chosen, String([figures, team_scores]))) return;
    const order = [...bodies.keys()].filter((index) => bodies[index].present && index in players);
    order.sort((a, b) => (players[a].team ?? 0) - (players[b].team ?? 0) || bodies[b].score - bodies[a].score);
    const rows = order.map((index) => {
      const { alive, score, kills, deaths } = bodies[index];
      const cells = [el("span", "", String(kills)), el("span", "", String(deaths)), el("b", "", String(score))];
      const row = el("button", alive ? "row" : "row dead", el("i", "dot"), el("span", "name", players[index].name), ...cells);
      // A row may be replaced between press and release, so the press counts as well.
      for (const event of ["pointerdown", "click"]) row.addEventListener(event, () => this.session.choose(index));
      row.style.setProperty("--player", playerColor(players, index));
      row.ariaPressed = String(index === chosen);
      return row;
    });
    const teams = team_scores.map((score, team) => {
      const figure = el("b", "", String(score));
      figure.style.color = teamColor(team);
      return figure;
    });
    const heads = ["", "Player", "K", "D", "Score"].map((head) => el("span", "", head));
    fill(byId("scores"), teams.length > 0 && el("div", "teams", ...teams), el("div", "row head", ...heads), ...rows);
  }

  #showFeed() {
    const { marks, tick, players } = this.session;
    const recent = [];
    for (let index = marks.findLastIndex((mark) => mark.tick <= tick); index >= 0 && recent.length < FEED_LINES; index--) {
      if (this.session.seconds(tick - marks[index].tick) > FEED_SECONDS) break;
      if (marks[index].kind !== "plan" && marks[index].kind !== "failure") recent.unshift(marks[index]);
    }
    if (this.#feedChanged(...recent)) fill(byId("feed"), ...recent.map((mark) => el("li", "", ...describe(mark, players))));
  }

  #showNotice() {
    const { trouble, live, stoppedAt, players } = this.session;
    const broken = live?.reload_errors.at(-1);
    if (!this.#noticeChanged(trouble, broken?.text, stoppedAt)) return;
    const notice = byId("notice");
    notice.hidden = !trouble && !broken && !stoppedAt;
    notice.className = trouble || broken ? "glass bad" : "glass";
    if (trouble) {
      fill(notice, el("p", "", trouble));
    } else if (broken) {
      const heading = el("p", "", playerName(players, broken.player), " was not reloaded. Its old program keeps playing.");
      fill(notice, heading, el("pre", "", broken.text));
    } else if (stoppedAt) {
      const time = clock(this.session.seconds(stoppedAt.at.tick), 2);
      const resume = button("pill", () => this.session.play(), "Continue");
      fill(notice, el("p", "", playerName(players, stoppedAt.player), ` hit a breakpoint at ${time}`, resume));
    }
  }
}
