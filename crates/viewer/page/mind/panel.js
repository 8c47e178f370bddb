// The panel that shows the chosen bot: its vitals, one tab of its mind or an explanation, and its source.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../session.js" */
/** @import { NoteId, Why } from "../types" */

import { api } from "../api.js";
import { byId, changes, el, fill, onChoice, press } from "../dom.js";
import { TABS } from "../session.js";
import { plainName, playerColor } from "../theme.js";
import { Files } from "./files.js";
import * as panes from "./panes.js";
import { empty } from "./parts.js";
import { SourceView } from "./source.js";
import { learnHints, term } from "./syntax.js";
import { chain } from "./why.js";

/**
 * @param {string} label
 * @param {number} value
 */
function gauge(label, value) {
  const bar = el("i", "");
  bar.style.setProperty("--full", `${Math.max(0, Math.min(100, value))}%`);
  return el("div", `gauge ${label.toLowerCase()}`, el("span", "", label), el("b", "", String(Math.max(0, value))), bar);
}

export class MindPanel {
  /** @type {Why | null} */
  #explanation = null;
  /** A row that is replaced between press and release loses its click, so a press holds the pane still. */
  #pressed = false;
  #search = /** @type {HTMLInputElement} */ (byId("search"));
  #playersChanged = changes();
  #whoChanged = changes();
  #whyChanged = changes();
  #paneChanged = changes();
  #viewChanged = changes();
  #momentChanged = changes();

  /** @param {Session} session */
  constructor(session) {
    const files = new Files(session);
    this.desk = { session, files, source: new SourceView(session, files) };
    onChoice(byId("tabs"), (tab) => Object.assign(session, { tab, why: null }));
    byId("break-on-search").addEventListener("click", () => session.toggleBreakpoint({ belief: this.#search.value.trim() }));
    this.#search.addEventListener("keydown", (event) => event.key === "Escape" && this.#search.blur());
    byId("pane").addEventListener("pointerdown", () => (this.#pressed = true));
    for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => (this.#pressed = false));
  }

  update() {
    const { session, files, source } = this.desk;
    const { player, mind, why, playing, tick, note } = session;
    const tabs = this.#tabs();
    const tab = tabs.includes(session.tab) ? session.tab : tabs[0];
    if (this.#playersChanged(session.players)) learnHints(session);
    this.#showWho();
    document.body.classList.toggle("mindless", !session.players.some(({ has_mind }) => has_mind));
    if (this.#momentChanged(player, why, playing || `${tick} ${note}`)) source.show(null);
    if (this.#whyChanged(why)) session.guard(this.#explain(why));
    if (!this.#pressed && this.#paneChanged(player, mind, tab, this.#explanation, this.#search.value, files.revision)) {
      press(byId("tabs"), tab);
      for (const choice of byId("tabs").querySelectorAll("button")) choice.hidden = !tabs.some((own) => own === choice.dataset.value);
      byId("tabs").hidden = !session.players[player]?.has_mind || this.#explanation !== null;
      byId("search-bar").hidden = byId("tabs").hidden || tab !== "beliefs";
      byId("break-on-search").toggleAttribute("disabled", !this.#search.value.trim());
      const pane = fill(byId("pane"), ...this.#rows(tab));
      if (this.#viewChanged(player, tab, this.#explanation)) pane.scrollTop = 0;
    }
    source.update();
  }

  /**
   * The tabs that this kind of mind can fill: a bot that is all ASP has no beliefs, events or intentions.
   * @returns {readonly Session["tab"][]}
   */
  #tabs() {
    const { session, files } = this.desk;
    const main = session.mind?.files[0];
    return main !== undefined && files.get(main)?.isAsp ? ["actions", "planner"] : TABS;
  }

  /**
   * @param {Session["tab"]} tab
   * @returns {Child[]}
   */
  #rows(tab) {
    const { mind, player, players } = this.desk.session;
    if (!players[player]?.has_mind) return [empty("This player's mind is not in the recording.")];
    if (this.#explanation) return chain(this.desk, this.#explanation);
    return mind ? panes[tab](this.desk, mind, this.#search.value.trim()) : [];
  }

  /** @param {NoteId | null} note */
  async #explain(note) {
    const { session, source } = this.desk;
    const explanation = note && (await api.why(session.player, note));
    if (note !== session.why) return;
    this.#explanation = explanation;
    const span = explanation?.links.find((link) => link.span)?.span;
    if (span) source.show({ span, tone: "running" });
  }

  #showWho() {
    const { frames, tick, player, players, mind } = this.desk.session;
    const body = frames.at(tick)?.bodies[player];
    if (!body) return;
    const { alive, health, armor, weapon, ammo } = body;
    const arms = alive ? weapon && `${plainName(weapon)} · ${ammo}` : "dead";
    const doing = (alive && mind?.picture.skill) || "";
    if (!this.#whoChanged(players, player, health, armor, arms, doing)) return;
    const name = players[player]?.name ?? "";
    const title = el("div", "title", el("p", "", el("b", "name", name), el("span", "", arms)), players[player]?.has_mind && term(doing));
    const who = fill(byId("who"), el("i", "badge", [...name][0]), title, gauge("Health", health), gauge("Armour", armor));
    who.style.setProperty("--player", playerColor(players, player));
  }
}
