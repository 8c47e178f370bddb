// What is drawn over the world: the graph, the paint on the floor, and the chosen bot's picture of things.

/** @import { Session } from "../session.js" */
/** @import { Area, Picture, Point } from "../types" */
/** @import { Moment } from "./actors.js" */
/** @import { Label } from "./labels.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Sketch } from "./sketch.js" */

import { api } from "../api.js";
import { byId, changes, el, fill } from "../dom.js";
import { areaColor, INK, playerColor } from "../theme.js";
import { add, distance, raise } from "./math.js";
import { HEAT_COLORS, HIP_HEIGHT } from "./paint.js";

/** @type {Record<string, string>} */
const LINK_COLORS = { walk: "#c3cee6", jump: "#7ee081", lift: "#ffc15e", teleport: "#c79bff", "jump pad": "#4fe3d0" };
/** A live match's heat map is made anew after this many ticks. */
const HEAT_TICKS = 100;

/** @param {Point} point */
const onFloor = (point) => raise(point, 14 - HIP_HEIGHT);

/** @param {Point[]} points */
function middleOf(points) {
  const mean = points.reduce((sum, point) => add(sum, point, 1 / points.length), /** @type {Point} */ ([0, 0, 0]));
  return points.reduce((best, point) => (distance(point, mean) < distance(best, mean) ? point : best));
}

export class Overlays {
  /** Counts coats of paint, so that the stage can tell when to draw again. */
  revision = 0;
  /** @type {Label[]} */
  #areaLabels = [];
  #coats = 0;
  #paintChanged = changes();
  #legendChanged = changes();

  /**
   * @param {Session} session
   * @param {Paint} paint
   */
  constructor(session, paint) {
    this.session = session;
    this.paint = paint;
  }

  /** Keeps the paint and the legend in step with the chosen layers. */
  update() {
    const { layers, player, ticks, mind, players } = this.session;
    const heat = /** @type {const} */ (["positions", "deaths"]).find((layer) => layers.has(layer));
    const whose = layers.has("everyone") ? null : player;
    const areas = (layers.has("areas") && mind?.areas) || [];
    if (this.#paintChanged(heat && `${heat} ${whose} ${Math.floor(ticks / HEAT_TICKS)}`, areas.length && JSON.stringify(areas))) {
      this.session.guard(this.#repaint(heat, whose, areas));
    }
    if (this.#legendChanged(layers, player, players, areas.length)) this.#showLegend(heat, whose, areas);
  }

  /**
   * @param {"positions" | "deaths" | undefined} heat
   * @param {number | null} whose
   * @param {Area[]} areas
   */
  async #repaint(heat, whose, areas) {
    const coat = ++this.#coats;
    const cells = heat && (await api.heat(heat, whose));
    if (coat !== this.#coats) return;
    if (cells) this.paint.showHeat(cells, heat === "deaths" ? 190 : 110);
    else if (areas.length) this.paint.showAreas(areas);
    else this.paint.clear();
    this.#areaLabels = areas.flatMap(({ name, points }, number) => {
      const places = points.flatMap((point) => this.session.match.graph.points.slice(point, point + 1));
      return places.length ? [{ at: middleOf(places), text: name, color: areaColor(number) }] : [];
    });
    this.revision += 1;
  }

  /**
   * @param {string | undefined} heat
   * @param {number | null} whose
   * @param {Area[]} areas
   */
  #showLegend(heat, whose, areas) {
    const { layers, player, players, match } = this.session;
    /** @type {(text: string, color: string, shape?: string) => HTMLElement} */
    const key = (text, color, shape = "") => {
      const sample = el("i", shape);
      sample.style.setProperty("--key", color);
      return el("li", "", sample, text);
    };
    const shown = (/** @type {string} */ layer) => layers.has(layer) && players[player]?.has_mind;
    const kinds = layers.has("graph") ? [...new Set(match.graph.links.map(({ kind }) => kind))] : [];
    fill(
      byId("legend"),
      shown("route") && key("route", playerColor(players, player)),
      shown("sight") && key("seen", INK.text, "ring"),
      shown("sight") && key("wrongly believed", INK.bad, "ring"),
      shown("guess") && key("guessed enemy", INK.plan, "ring"),
      ...kinds.map((kind) => key(kind, LINK_COLORS[kind] ?? INK.bad)),
      heat && key(`${heat} of ${whose === null ? "all players" : players[whose]?.name}`, `linear-gradient(90deg, ${HEAT_COLORS})`, "ramp"),
      layers.has("areas") && !areas.length && el("li", "", "This bot does not split the map into areas"),
    );
  }

  /**
   * @param {Sketch} sketch
   * @param {Moment} moment
   * @param {{ scale: number, roof: number }} look
   * @returns {Label[]}
   */
  draw(sketch, moment, { scale, roof }) {
    const { layers, mind, player, players } = this.session;
    const labels = [...this.#areaLabels];
    if (layers.has("graph")) this.#drawGraph(sketch, roof);
    const self = moment.poses[player];
    if (!mind || !self?.body.alive) return labels;
    if (layers.has("route") && mind.picture.route.length) {
      const color = playerColor(players, player);
      const stops = [self.at, ...mind.picture.route].map(onFloor);
      stops.slice(1).forEach((stop, index) => {
        sketch.line(stops[index], stop, color, { width: 3, opacity: 0.9 });
        sketch.badge(stop, "", color, { size: 0.3 });
      });
      sketch.shape("ring", stops[stops.length - 1], 34 * scale, color, { opacity: 0.95 });
    }
    for (const { at, percent } of layers.has("guess") ? this.#guesses(mind.picture) : []) {
      sketch.shape("glow", onFloor(at), 110 + 1.6 * percent, INK.plan, { opacity: 0.3 + percent / 200 });
      sketch.badge(raise(at, 30), "?", INK.plan, { ring: percent / 100, size: 1.3 });
    }
    if (layers.has("sight")) labels.push(...this.#drawSight(sketch, moment, mind.picture, scale));
    return labels;
  }

  /**
   * A bot without a planner has no better guess than where it last saw or heard each enemy.
   * @param {Picture} picture
   */
  #guesses({ guesses, players: known }) {
    if (guesses.length) return guesses;
    const { player: self, players } = this.session;
    const enemies = known.filter(({ player }) => players[self].team === null || players[self].team !== players[player]?.team);
    return enemies.flatMap(({ last_known }) => (last_known ? [{ at: last_known, percent: 100 }] : []));
  }

  /**
   * @param {Sketch} sketch
   * @param {number} roof
   */
  #drawGraph(sketch, roof) {
    const { points, links } = this.session.match.graph;
    // Quake's graphs are dense, and would hide the map if drawn as strongly as the arena's.
    const strength = Math.min(1, Math.sqrt(900 / links.length));
    for (const { from, to, kind } of links) {
      if (Math.max(points[from][2], points[to][2]) > roof) continue;
      const look = kind === "walk" || kind === "jump" ? { width: 1, opacity: 0.38 * strength } : { width: 2, opacity: 0.9, dash: 40 };
      sketch.line(onFloor(points[from]), onFloor(points[to]), LINK_COLORS[kind] ?? INK.bad, look);
    }
    for (const point of points) if (point[2] <= roof) sketch.badge(onFloor(point), "", LINK_COLORS.walk, { size: 0.26, opacity: strength });
  }

  /**
   * @param {Sketch} sketch
   * @param {Moment} moment
   * @param {Picture} picture
   * @param {number} scale
   * @returns {Label[]}
   */
  #drawSight(sketch, { poses, frame }, picture, scale) {
    const { player, players, match, camera } = this.session;
    const self = poses[player];
    const outside = camera !== "first";
    if (outside) sketch.shape("fan", onFloor(self.at), 520, playerColor(players, player), { yaw: self.yaw, opacity: 0.42 });
    match.items.forEach(({ at }, index) => {
      const { seen, there } = picture.items.find(({ item }) => item === index) ?? { seen: false, there: true };
      const wrong = !seen && there !== (frame.items[index] === 0);
      if (index in frame.items && (seen || wrong)) sketch.halo(at, wrong ? INK.bad : INK.text);
    });
    return picture.players.flatMap(({ player: other, last_known: at }) => {
      const real = poses[other];
      if (!real || (!at && !outside)) return [];
      if (!at) {
        sketch.line(self.at, real.at, INK.text, { width: 1.25, opacity: 0.6, dash: 36 });
        sketch.shape("ring", onFloor(real.at), 44 * scale, INK.text, { opacity: 0.8 });
        return [];
      }
      const color = playerColor(players, other);
      const feet = raise(at, -HIP_HEIGHT);
      sketch.shape("torso", raise(feet, 30 * scale), [20 * scale, 20 * scale, 30 * scale], color, { opacity: 0.2 });
      sketch.shape("ball", raise(feet, 75 * scale), 15 * scale, color, { opacity: 0.2 });
      if (!real.body.alive || distance(at, real.at) > 200) sketch.shape("ring", onFloor(at), 40 * scale, INK.bad, { opacity: 0.7 });
      return outside ? [{ at: raise(feet, 96 * scale), text: `${players[other]?.name}?`, color, faint: true }] : [];
    });
  }
}
