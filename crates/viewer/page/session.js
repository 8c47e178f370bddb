// Everything that the user has chosen, and what the server has said about it. Views only read this.

/** @import { Breakpoint, Hit, Live, Mark, Match, Mind, NoteId, Order, Player, Status } from "./types" */

import { api } from "./api.js";
import { Frames } from "./frames.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
export const CAMERAS = /** @type {const} */ (["overview", "follow", "first"]);
export const TABS = /** @type {const} */ (["actions", "events", "beliefs", "intentions", "planner"]);

/** The playhead counts as live while it trails the match by less than this many ticks at normal speed. */
const LIVE_LAG = 12;
const POLL_MILLIS = 100;

export class Session {
  /** The playhead, in ticks; between two ticks while playing. */
  time = 0;
  /** @type {number | null} The note within the tick at which the user stands; null is the tick's end. */
  note = null;
  playing = false;
  speed = 1;
  player = 0;
  /** @type {typeof CAMERAS[number]} */
  camera = "overview";
  /** @type {typeof TABS[number]} */
  tab = "actions";
  /** @type {NoteId | null} The note being explained. */
  why = null;
  /** @type {ReadonlySet<string>} */
  layers = new Set(["route", "sight"]);
  /** How much of the map's height is shown, from 0 to 1. */
  roof = 1;
  /** @type {Breakpoint[]} */
  breakpoints = [];
  /** @type {Hit | null} The breakpoint at which the playhead stands. */
  stoppedAt = null;

  ticks = 0;
  complete = false;
  /** @type {Player[]} */
  players = [];
  /** @type {Mark[]} */
  marks = [];
  /** @type {Live | null} */
  live = null;
  /** @type {Mind | null} */
  mind = null;
  frames = new Frames();
  /** Why the server no longer answers, once that is so. */
  trouble = "";

  /** @type {Promise<unknown>} Orders go one after the other, so that they arrive in order. */
  #orders = Promise.resolve();
  #ordersSent = 0;
  /** @type {Hit | null | "searching"} The next breakpoint in what is already recorded. */
  #ahead = null;
  #searches = 0;
  #mindAsked = "";
  #mindShown = "";

  /**
   * @param {Match} match
   * @param {Status} status
   */
  constructor(match, status) {
    this.match = match;
    this.watched = status.watched;
    if (!match.has_geometry) this.toggleLayer("graph");
    this.#take(status);
    this.player = Math.max(0, this.players.findIndex((player) => player.has_mind));
    if (this.live) {
      this.time = this.lastTick;
      this.speed = this.live.speed;
      this.breakpoints = this.live.breakpoints;
    }
    this.playing = !this.live?.paused;
    if (this.watched !== null) this.guard(this.#followMatch());
  }

  get tick() {
    return Math.floor(this.time);
  }

  get lastTick() {
    return Math.max(0, this.ticks - 1);
  }

  get atLiveEdge() {
    return this.live !== null && this.lastTick - this.time < LIVE_LAG * Math.max(1, this.speed);
  }

  /** Whether the world and the mind on show are those of the playhead. */
  get settled() {
    return this.frames.at(this.tick) !== undefined && this.#mindShown === this.#mindWanted;
  }

  get #mindWanted() {
    return `${this.player} ${this.tick} ${this.note} ${this.ticks > 0}`;
  }

  /** @param {number} ticks */
  seconds(ticks) {
    return (ticks * this.match.tick_millis) / 1000;
  }

  /**
   * Lets work run on, and reports its failure on the page.
   * @param {Promise<unknown>} work
   */
  guard(work) {
    work.catch((/** @type {Error} */ error) => {
      this.trouble = error instanceof TypeError ? "fraglog no longer answers. Start it again, then reload this page." : error.message;
      this.playing = false;
    });
  }

  /**
   * Moves the playhead on and fetches what its new place needs.
   * @param {number} millis The real time since the last call.
   */
  advance(millis) {
    if (this.trouble) return;
    if (this.playing && this.#ahead !== "searching" && this.frames.at(this.tick)) {
      this.time = Math.min(this.time + (millis * this.#pace()) / this.match.tick_millis, this.lastTick);
      if (this.#ahead && this.time >= this.#ahead.at.tick) this.#stopAt(this.#ahead);
      else if (!this.live && this.time === this.lastTick) this.playing = false;
    }
    this.guard(this.frames.load(this.tick, this.ticks));
    if (this.#mindAsked === this.#mindShown && this.#mindShown !== this.#mindWanted) this.guard(this.#loadMind());
  }

  /** Near the live edge, the playhead eases toward a small lag, which hides the gaps between polls. */
  #pace() {
    if (!this.atLiveEdge) return this.speed;
    const lag = (this.lastTick - this.time) / Math.max(1, this.speed);
    return this.speed * (0.6 + lag / 10);
  }

  play() {
    if (!this.live && this.tick === this.lastTick) this.time = 0;
    Object.assign(this, { playing: true, note: null, why: null, stoppedAt: null });
    this.#order("resume");
    this.#lookAhead();
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    this.time = this.tick;
    this.#order("pause");
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /**
   * @param {number} tick
   * @param {number | null} [note]
   */
  seek(tick, note = null) {
    this.time = Math.max(0, Math.min(Math.round(tick), this.lastTick));
    this.note = note;
    this.stoppedAt = null;
    if (this.playing) this.#lookAhead();
  }

  /** @param {number} ticks */
  async step(ticks) {
    this.pause();
    const target = this.tick + ticks;
    if (this.live && target > this.lastTick) await this.#playOneTick();
    this.seek(target);
  }

  /**
   * Goes to the next or the previous line that the chosen bot ran.
   * @param {"next" | "previous"} way
   */
  async stepLine(way) {
    this.pause();
    const find = () => api.line(this.player, this.tick, this.note, way);
    let found = await find();
    // A live bot may wait for a while before it runs its next line.
    for (let tries = 0; !found && way === "next" && this.live && !this.playing && tries < 200; tries++) {
      await this.#playOneTick();
      found = await find();
    }
    this.why = null;
    if (found) this.seek(found.tick, found.index);
    else if (way === "next" && this.live) this.seek(this.lastTick);
  }

  /**
   * Goes to the chosen bot's next or previous mark on the timeline.
   * @param {1 | -1} direction
   */
  stepMark(direction) {
    const own = this.marks.filter((mark) => mark.player === this.player || mark.other === this.player);
    const mark = direction > 0 ? own.find(({ tick }) => tick > this.tick) : own.findLast(({ tick }) => tick < this.tick);
    this.pause();
    if (mark) this.seek(mark.tick);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#order({ speed });
  }

  /** @param {number} player */
  choose(player) {
    if (player in this.players && player !== this.player) Object.assign(this, { player, note: null, why: null, mind: null });
  }

  /** @param {NoteId} note */
  explain(note) {
    this.pause();
    this.why = note;
  }

  /** @param {string} layer */
  toggleLayer(layer) {
    // These three paint the floor, so they take turns.
    const paints = ["areas", "positions", "deaths"];
    const rivals = paints.includes(layer) ? paints : [layer];
    const others = [...this.layers].filter((other) => !rivals.includes(other));
    this.layers = new Set(this.layers.has(layer) ? others : [...others, layer]);
  }

  /** @param {Breakpoint["on"]} on */
  toggleBreakpoint(on) {
    const breakpoint = { player: this.player, on };
    const others = this.breakpoints.filter((other) => JSON.stringify(other) !== JSON.stringify(breakpoint));
    this.breakpoints = others.length < this.breakpoints.length ? others : [...others, breakpoint];
    this.#order({ breakpoints: this.breakpoints });
    this.#lookAhead();
  }

  /** @param {Hit} hit */
  #stopAt(hit) {
    this.pause();
    this.choose(hit.player);
    this.seek(hit.at.tick, hit.at.index);
    this.stoppedAt = hit;
  }

  #lookAhead() {
    const search = ++this.#searches;
    this.#ahead = this.breakpoints.length ? "searching" : null;
    if (!this.#ahead) return;
    const found = api.hit(this.tick + 1, this.breakpoints);
    this.guard(found.then((hit) => search === this.#searches && (this.#ahead = hit)));
  }

  /** @param {Order} order */
  #order(order) {
    if (!this.live) return;
    this.#ordersSent += 1;
    this.#orders = this.#orders.then(() => api.order(order));
    this.guard(this.#orders);
  }

  async #playOneTick() {
    const before = this.ticks;
    await this.#poll();
    if (this.ticks === before) this.#order("step");
    while (this.live && this.ticks === before) await this.#poll();
  }

  async #followMatch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, this.live ? POLL_MILLIS : 10 * POLL_MILLIS));
      await this.#poll();
    }
  }

  async #poll() {
    const sent = this.#ordersSent;
    await this.#orders;
    const from = this.ticks;
    const status = await api.status(from);
    if (status.watched !== this.watched) location.replace(location.pathname);
    // An answer that another poll or a later order has overtaken is out of date.
    if (status.watched !== this.watched || from !== this.ticks || sent !== this.#ordersSent) return;
    const following = this.playing && this.atLiveEdge;
    this.#take(status);
    if (following && status.live?.hit) this.#stopAt(status.live.hit);
    else if (following && !this.atLiveEdge) this.time = this.lastTick;
    else if (status.live?.hit) this.#ahead ??= status.live.hit;
  }

  /** @param {Status} status */
  #take({ ticks, complete, players, marks, live }) {
    Object.assign(this, { ticks, complete, live });
    if (JSON.stringify(players) !== JSON.stringify(this.players)) this.players = players;
    if (marks.length) this.marks = this.marks.concat(marks);
  }

  async #loadMind() {
    const { player, tick, note } = this;
    const asked = (this.#mindAsked = this.#mindWanted);
    const mind = this.players[player]?.has_mind ? await api.mind(player, tick, note) : null;
    if (player === this.player) this.mind = mind;
    // Text that changes faster than this cannot be read anyway.
    if (this.playing) await new Promise((resolve) => setTimeout(resolve, 80));
    this.#mindShown = asked;
  }
}
