// The transport's buttons, and the timeline with its lanes of kills, plans and failures.

/** @import { Session } from "./session.js" */
/** @import { Mark } from "./types" */

import { byId, changes, el, fill, freshContext, icon } from "./dom.js";
import { describe } from "./hud.js";
import { SPEEDS } from "./session.js";
import { clock, FONT, INK, playerColor, teamColor } from "./theme.js";

/** @type {Partial<Record<Mark["kind"], number>>} The middle of each kind's lane, in pixels from the top. */
const LANES = { kill: 27, flag: 27, plan: 42, reload: 42, failure: 57 };
const RULER_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];
const SNAP_PIXELS = 5;

export class Timeline {
  #track = byId("track");
  #canvas = /** @type {HTMLCanvasElement} */ (byId("lanes"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  #lanesChanged = changes();
  #headChanged = changes();
  #playingChanged = changes();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    fill(this.#speed, ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.#speed.addEventListener("change", () => {
      session.setSpeed(Number(this.#speed.value));
      this.#speed.blur();
    });
    byId("play").addEventListener("click", () => session.toggle());
    byId("back").addEventListener("click", () => session.guard(session.step(-1)));
    byId("forward").addEventListener("click", () => session.guard(session.step(1)));
    this.#track.addEventListener("pointerdown", (event) => {
      this.#track.setPointerCapture(event.pointerId);
      const mark = this.#markUnder(event);
      session.why = null;
      if (mark && mark.kind !== "kill") session.choose(mark.player);
      session.seek(mark?.tick ?? this.#tickUnder(event));
    });
    this.#track.addEventListener("pointermove", (event) => {
      if (this.#track.hasPointerCapture(event.pointerId)) session.seek(this.#tickUnder(event));
      this.#showTip(event);
    });
  }

  /** The ticks that the track stands for. A live match grows into it a minute at a time. */
  get #length() {
    const minute = 60 / this.session.seconds(1);
    const { live, ticks, lastTick } = this.session;
    return live ? Math.ceil((ticks + 1) / minute) * minute : Math.max(1, lastTick);
  }

  /** @param {PointerEvent} event */
  #tickUnder(event) {
    const { left, width } = this.#track.getBoundingClientRect();
    return Math.max(0, Math.min(1, (event.clientX - left) / width)) * this.#length;
  }

  /** @param {PointerEvent} event */
  #markUnder(event) {
    const { top, width } = this.#track.getBoundingClientRect();
    const tick = this.#tickUnder(event);
    const pixelsFrom = (/** @type {Mark} */ mark) => (Math.abs(mark.tick - tick) / this.#length) * width;
    const inLane = (/** @type {Mark} */ mark) => Math.abs((LANES[mark.kind] ?? Infinity) - (event.clientY - top)) < 8;
    const near = this.session.marks.filter((mark) => inLane(mark) && pixelsFrom(mark) < SNAP_PIXELS);
    return near.sort((a, b) => pixelsFrom(a) - pixelsFrom(b)).at(0);
  }

  /** @param {PointerEvent} event */
  #showTip(event) {
    const mark = this.#markUnder(event);
    const tick = mark?.tick ?? this.#tickUnder(event);
    const time = el("time", "", clock(this.session.seconds(tick)));
    const tip = fill(byId("tip"), time, ...(mark ? describe(mark, this.session.players) : []));
    const room = this.#track.clientWidth;
    tip.style.left = `${Math.min((tick / this.#length) * room - tip.offsetWidth / 2, room - tip.offsetWidth)}px`;
  }

  update() {
    const { marks, player, players, time, ticks, playing, speed } = this.session;
    const length = this.#length;
    if (this.#lanesChanged(marks, player, players, length, this.#track.clientWidth)) this.#drawLanes();
    if (this.#playingChanged(playing, speed)) {
      fill(byId("play"), icon(playing ? "pause" : "play")).ariaLabel = playing ? "Pause" : "Play";
      this.#speed.value = String(speed);
    }
    if (!this.#headChanged(time, ticks, length)) return;
    const now = clock(this.session.seconds(this.session.tick), 2);
    this.#track.style.setProperty("--head", String(time / length));
    this.#track.style.setProperty("--recorded", String(Math.min(1, ticks / length)));
    this.#track.ariaValueMax = String(this.session.lastTick);
    this.#track.ariaValueNow = String(this.session.tick);
    this.#track.ariaValueText = now;
    byId("now").textContent = now;
    byId("length").textContent = clock(this.session.seconds(ticks));
  }

  #drawLanes() {
    const { marks, player, players } = this.session;
    const context = freshContext(this.#canvas);
    const width = this.#canvas.clientWidth;
    const seconds = this.session.seconds(this.#length);
    const step = RULER_STEPS.find((candidate) => (candidate / seconds) * width > 70) ?? seconds;
    context.font = `10.5px ${FONT}`;
    for (let second = 0; second < seconds; second += step) {
      const x = Math.round((second / seconds) * width);
      context.fillStyle = INK.line;
      context.fillRect(x, 4, 1, 61);
      context.fillStyle = INK.faint;
      if (x < width - 36) context.fillText(clock(second), x + 5, 13);
    }
    for (const own of [false, true]) {
      context.globalAlpha = own ? 1 : 0.3;
      for (const mark of marks) {
        const lane = LANES[mark.kind];
        if (!lane || own !== (mark.player === player || mark.other === player)) continue;
        const x = Math.min((mark.tick / this.#length) * width, width - 2);
        const colors = {
          kill: playerColor(players, mark.other ?? mark.player),
          flag: teamColor(players[mark.player]?.team ?? 0),
          plan: INK.plan,
          reload: INK.accent,
          failure: INK.bad,
          chat: INK.text,
        };
        context.fillStyle = colors[mark.kind];
        context.beginPath();
        if (mark.kind === "kill") context.arc(x, lane, own ? 3.5 : 2.5, 0, 2 * Math.PI);
        else if (mark.kind === "plan") context.rect(x - 0.5, lane - 4, 1, 8);
        else context.roundRect(x - 1.5, lane - 5, 3, 10, 1.5);
        context.fill();
      }
    }
  }
}
