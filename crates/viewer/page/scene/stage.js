// The 3D view. It draws only when something that it shows has changed.

/** @import { Session } from "../session.js" */
/** @import { Point } from "../types" */
/** @import { Moment } from "./actors.js" */

import { byId, changes, el, fitCanvas } from "../dom.js";
import { playerColor } from "../theme.js";
import { drawActors, momentOf } from "./actors.js";
import { Camera } from "./camera.js";
import { VERTEX_FLOATS } from "./gl.js";
import { Labels } from "./labels.js";
import { Level } from "./level.js";
import { clamp, distance, mix, raise } from "./math.js";
import { Overlays } from "./overlays.js";
import { HIP_HEIGHT, Paint } from "./paint.js";
import { Sketch } from "./sketch.js";

/** Walls are cut off this far above the highest floor. */
const HEADROOM = 130;
const OUTLINE_POINTS = 4000;

export class Stage {
  #changed = changes();

  /**
   * The stage, or nothing in a browser without WebGL2, where the rest of the page still works.
   * @param {Session} session
   * @param {Float32Array} mesh
   */
  static open(session, mesh) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("world"));
    const gl = canvas.getContext("webgl2");
    if (!gl) canvas.replaceWith(el("p", "empty no-3d", "This browser has WebGL2 turned off, so the match cannot be drawn."));
    return gl ? [new Stage(session, mesh, canvas, gl)] : [];
  }

  /**
   * @param {Session} session
   * @param {Float32Array} mesh
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(session, mesh, canvas, gl) {
    this.session = session;
    this.canvas = canvas;
    this.gl = gl;
    gl.frontFace(gl.CW);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.level = new Level(gl, session.match, mesh);
    this.paint = new Paint(gl, session.match);
    this.sketch = new Sketch(gl);
    this.overlays = new Overlays(session, this.paint);
    this.labels = new Labels(/** @type {HTMLCanvasElement} */ (byId("labels")));
    this.camera = new Camera(session, canvas, this.#outline(mesh));
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => session.choose(this.labels.playerAt(offsetX, offsetY) ?? session.player));
    // The address holds the moment and the view, so a reload loses nothing.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /**
   * A sample of the corners under the roof.
   * @param {Float32Array} mesh
   */
  #outline(mesh) {
    const { floors, bounds } = this.session.match;
    const stride = Math.ceil(mesh.length / VERTEX_FLOATS / OUTLINE_POINTS) * VERTEX_FLOATS;
    /** @type {Point[]} */
    const points = [];
    for (let at = 0; at < mesh.length; at += stride) {
      const [x, y, z] = mesh.subarray(at, at + 3).map((part, axis) => clamp(part, bounds[0][axis], bounds[1][axis]));
      points.push([x, y, Math.min(z, floors[1] + HEADROOM)]);
    }
    return points.length ? points : bounds;
  }

  update() {
    const { session, canvas, camera, overlays } = this;
    overlays.update();
    const inputs = [session.time, session.player, session.players, session.camera, session.layers, session.roof, session.mind];
    const revisions = [session.frames.revision, camera.revision, overlays.revision];
    if (!this.#changed(...inputs, ...revisions, canvas.clientWidth, canvas.clientHeight, devicePixelRatio)) return;
    const moment = momentOf(session);
    if (moment) this.#draw(moment);
  }

  /** @param {Moment} moment */
  #draw(moment) {
    const { session, gl, canvas, sketch } = this;
    const { floors, bounds } = session.match;
    const inside = session.camera === "first";
    const self = moment.poses[session.player];
    const view = this.camera.view(self);
    const cut = floors[0] + HEADROOM + (floors[1] - floors[0]) * session.roof;
    const unitsPerPixel = (2 * distance(view.eye, self?.at ?? mix(...bounds, 0.5))) / view.focal / canvas.clientHeight;
    const look = { scale: clamp(unitsPerPixel / 3, 1, 3), roof: inside ? Number.MAX_SAFE_INTEGER : cut };

    sketch.clear();
    drawActors(sketch, session, moment, look);
    const labels = [...this.#names(moment, look.scale), ...this.overlays.draw(sketch, moment, look)];

    fitCanvas(canvas);
    this.level.castShadows(cut);
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const closeness = { overview: 0, follow: 0.35, first: 0.75 }[session.camera];
    this.level.draw({ ...view, ...this.paint.uniforms, roof: look.roof, closeness }, moment.movers);
    sketch.draw({ ...view, sun: this.level.light.sun }, inside ? 0 : 0.3);
    this.labels.draw(labels, view.viewProjection, inside);
  }

  /**
   * The players' labels, the chosen one first. Through a bot's eyes, only those that it sees have one.
   * @param {Moment} moment
   * @param {number} scale
   */
  #names({ poses }, scale) {
    const { players, player: chosen, camera, mind } = this.session;
    const sees = (/** @type {number} */ other) => mind?.picture.players.some(({ player, last_known }) => player === other && !last_known);
    const shown = [...poses.keys()].filter((index) => poses[index].body.present && poses[index].body.alive && (camera !== "first" || sees(index)));
    return shown
      .sort((a, b) => Number(b === chosen) - Number(a === chosen))
      .map((player) => ({
        player,
        at: raise(poses[player].at, 96 * scale - HIP_HEIGHT),
        text: players[player]?.name ?? "",
        color: playerColor(players, player),
        health: poses[player].body.health,
      }));
  }
}
