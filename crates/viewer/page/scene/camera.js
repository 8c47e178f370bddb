// The three cameras, and the mouse that steers them.

/** @import { Session } from "../session.js" */
/** @import { Point } from "../types" */
/** @import { Pose } from "./actors.js" */

import { add, axes, clamp, distance, dot, mix, perspective, raise, subtract } from "./math.js";

/** @typedef {{ yaw: number, pitch: number, zoom: number, shift: Point }} Orbit */

const ORBIT_FOCAL = 1 / Math.tan(0.28);
const FIRST_PERSON_FOCAL = 1 / Math.tan(0.62);
const FOLLOW_DISTANCE = 1900;
const EYE_HEIGHT = 38;
const OVERVIEW_PITCH = -0.92;
const SLANT = 0.42;
const USUAL_ASPECT = 1.4;

export class Camera {
  /** Counts the user's moves, so that the stage can tell when to draw again. */
  revision = 0;
  #range = 1;
  #homeYaw;

  /**
   * @param {Session} session
   * @param {HTMLCanvasElement} canvas
   * @param {Point[]} outline Points that the overview must hold.
   */
  constructor(session, canvas, outline) {
    this.session = session;
    this.canvas = canvas;
    this.outline = outline;
    this.#homeYaw = this.#bestYaw();
    this.orbits = this.#freshOrbits();
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && this.#drag(event));
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    canvas.addEventListener("dblclick", () => {
      this.orbits = this.#freshOrbits();
      this.revision += 1;
    });
  }

  /** @returns {Record<"overview" | "follow", Orbit>} */
  #freshOrbits() {
    const yaw = this.#homeYaw;
    return { overview: { yaw, pitch: OVERVIEW_PITCH, zoom: 1, shift: [0, 0, 0] }, follow: { yaw, pitch: -0.86, zoom: 1, shift: [0, 0, 0] } };
  }

  /** The slanted direction from which the map looks largest. */
  #bestYaw() {
    // A map that rises to the right stays clear of the scoreboard and the list of overlays, so that slant is favoured.
    const views = [-1, 0].flatMap((quarter) =>
      [[SLANT, 1], [-SLANT, 1.1]].map(([slant, penalty]) => {
        const yaw = (quarter * Math.PI) / 2 + slant;
        return { yaw, cost: this.#fit(USUAL_ASPECT, yaw).range * penalty };
      }),
    );
    return views.reduce((best, view) => (view.cost < best.cost ? view : best)).yaw;
  }

  get #orbit() {
    return this.orbits[this.session.camera === "follow" ? "follow" : "overview"];
  }

  /** @param {PointerEvent} event */
  #drag({ movementX, movementY, shiftKey, buttons }) {
    if (this.session.camera === "first") return;
    const orbit = this.#orbit;
    if (shiftKey || buttons > 1) {
      const { right, up } = axes(orbit.yaw, orbit.pitch);
      const unitsPerPixel = (2 * this.#range) / ORBIT_FOCAL / this.canvas.clientHeight;
      orbit.shift = add(add(orbit.shift, right, -movementX * unitsPerPixel), up, movementY * unitsPerPixel);
    } else {
      orbit.yaw += movementX / 180;
      orbit.pitch = clamp(orbit.pitch - movementY / 220, -Math.PI / 2, -0.05);
    }
    this.revision += 1;
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    if (this.session.camera === "first") return;
    this.#orbit.zoom = clamp(this.#orbit.zoom * Math.exp(event.deltaY / 700), 0.08, 3);
    this.revision += 1;
  }

  /**
   * The nearest view of the whole outline from one direction.
   * @param {number} aspect
   * @param {number} yaw
   */
  #fit(aspect, yaw) {
    const { ahead, right, up } = axes(yaw, OVERVIEW_PITCH);
    let center = mix(...this.session.match.bounds, 0.5);
    let range = 200;
    for (const [axis, focal] of /** @type {const} */ ([[right, ORBIT_FOCAL / aspect / 0.93], [up, ORBIT_FOCAL / 0.88]])) {
      // How far back each of the two opposite sides of the view must start, to hold every point.
      const backs = [1, -1].map((side) => {
        const needs = this.outline.map((point) => subtract(point, center)).map((apart) => side * dot(apart, axis) * focal - dot(apart, ahead));
        return Math.max(...needs);
      });
      center = add(center, axis, (backs[0] - backs[1]) / 2 / focal);
      range = Math.max(range, (backs[0] + backs[1]) / 2);
    }
    return { aspect, center, range };
  }

  /** @type {{ aspect: number, center: Point, range: number } | null} */
  #fitted = null;

  /** @param {Pose | undefined} pose The chosen player. */
  view(pose) {
    const viewport = [this.canvas.clientWidth, this.canvas.clientHeight];
    const aspect = viewport[0] / viewport[1];
    const depth = 2 * distance(...this.session.match.bounds) + 2000;
    if (pose && this.session.camera === "first") {
      const eye = raise(pose.at, pose.body.crouched ? EYE_HEIGHT / 2 : EYE_HEIGHT);
      const viewProjection = perspective(eye, axes(pose.yaw, pose.pitch), FIRST_PERSON_FOCAL, aspect, 6, depth);
      return { eye, viewProjection, viewport, focal: FIRST_PERSON_FOCAL, keyhole: [0, 0, 0, 0] };
    }
    if (this.#fitted?.aspect !== aspect) this.#fitted = this.#fit(aspect, this.#homeYaw);
    const followed = this.session.camera === "follow" ? pose : undefined;
    const { yaw, pitch, zoom, shift } = this.#orbit;
    const directions = axes(yaw, pitch);
    this.#range = (followed ? FOLLOW_DISTANCE : this.#fitted.range) * zoom;
    const eye = add(add(followed?.at ?? this.#fitted.center, shift), directions.ahead, -this.#range);
    const viewProjection = perspective(eye, directions, ORBIT_FOCAL, aspect, this.#range / 20, this.#range + depth);
    return { eye, viewProjection, viewport, focal: ORBIT_FOCAL, keyhole: followed ? [...followed.at, 330] : [0, 0, 0, 0] };
  }
}
