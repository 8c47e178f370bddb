// A coarse volume of colour that tints the floors inside it, for heat maps and areas.

/** @import { Area, HeatCell, Match, Point } from "../types" */

import { areaColor, rgb } from "../theme.js";
import { texture, UNITS } from "./gl.js";
import { add, clamp, mix, raise } from "./math.js";

export const HEAT_COLORS = ["#4b3bb0", "#b23fa0", "#f2645a", "#ffb04a", "#fff3b0"];
const RAMP = HEAT_COLORS.map(rgb);
/** The usual height of a player's centre, and of a navigation point, above the floor. */
export const HIP_HEIGHT = 44;

export class Paint {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Match} match
   */
  constructor(gl, { bounds, floors, graph }) {
    this.gl = gl;
    this.points = graph.points;
    this.low = /** @type {Point} */ ([bounds[0][0], bounds[0][1], floors[0] - 96]);
    const extent = add([bounds[1][0] + 1, bounds[1][1] + 1, floors[1] + 96], this.low, -1);
    this.size = extent.map((length, axis) => clamp(Math.ceil(length / (axis < 2 ? 28 : 48)), 2, axis < 2 ? 192 : 32));
    this.cell = extent.map((length, axis) => length / this.size[axis]);
    this.volume = this.size[0] * this.size[1] * this.size[2];
    this.uniforms = { paintLow: this.low, paintHigh: add(this.low, extent), painted: 0 };
    texture(gl, gl.TEXTURE_3D, UNITS.paint);
    gl.texStorage3D(gl.TEXTURE_3D, 1, gl.RGBA8, this.size[0], this.size[1], this.size[2]);
  }

  clear() {
    this.uniforms.painted = 0;
  }

  /**
   * @param {HeatCell[]} cells
   * @param {number} radius
   */
  showHeat(cells, radius) {
    const heat = new Float32Array(this.volume);
    for (const [x, y, z, count] of cells) this.#around([x, y, z], radius, (index, far) => (heat[index] += count * (1 - far) ** 2));
    // The hottest hundredth saturates, so that one camping spot does not leave all the rest cold.
    const warm = heat.filter((value) => value > 0).sort();
    const top = warm[Math.floor(warm.length * 0.99)];
    this.#upload((index) => {
      if (!heat[index]) return null;
      const share = Math.min(1, heat[index] / top) ** 0.85;
      const stop = Math.min(share * (RAMP.length - 1), RAMP.length - 1.001);
      return [mix(RAMP[Math.floor(stop)], RAMP[Math.floor(stop) + 1], stop % 1), Math.min(0.92, share * 4.5)];
    });
  }

  /** @param {Area[]} areas */
  showAreas(areas) {
    const nearest = new Float32Array(this.volume).fill(1);
    const owner = new Int32Array(this.volume).fill(-1);
    areas.forEach((area, number) => {
      for (const point of area.points.filter((index) => index in this.points)) {
        this.#around(this.points[point], 420, (index, far) => far < nearest[index] && ([nearest[index], owner[index]] = [far, number]));
      }
    });
    const colors = areas.map((_, number) => rgb(areaColor(number)));
    this.#upload((index) => (owner[index] < 0 ? null : [colors[owner[index]], 0.42]));
  }

  /**
   * Visits the cells in a flattened ball on the floor under `point`.
   * @param {Point} point
   * @param {number} radius
   * @param {(index: number, far: number) => unknown} visit `far` grows from 0 at the centre to 1 at the rim.
   */
  #around(point, radius, visit) {
    const { size, cell, low } = this;
    const center = raise(point, -HIP_HEIGHT).map((part, axis) => (part - low[axis]) / cell[axis] - 0.5);
    const reach = [radius, radius, 110].map((length, axis) => Math.max(length / cell[axis], 1.3));
    const from = center.map((part, axis) => Math.max(0, Math.ceil(part - reach[axis])));
    const to = center.map((part, axis) => Math.min(size[axis] - 1, Math.floor(part + reach[axis])));
    for (let z = from[2]; z <= to[2]; z++) {
      for (let y = from[1]; y <= to[1]; y++) {
        const aside = ((z - center[2]) / reach[2]) ** 2 + ((y - center[1]) / reach[1]) ** 2;
        for (let x = from[0]; x <= to[0]; x++) {
          const far = aside + ((x - center[0]) / reach[0]) ** 2;
          if (far < 1) visit((z * size[1] + y) * size[0] + x, far);
        }
      }
    }
  }

  /** @param {(index: number) => [color: Point, opacity: number] | null} coat */
  #upload(coat) {
    const { gl, size } = this;
    const texels = new Uint8Array(this.volume * 4);
    for (let index = 0; index < this.volume; index++) {
      const here = coat(index);
      if (here) texels.set([...here[0], 1].map((part) => part * here[1] * 255), index * 4);
    }
    gl.activeTexture(gl.TEXTURE0 + UNITS.paint);
    gl.texSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, size[0], size[1], size[2], gl.RGBA, gl.UNSIGNED_BYTE, texels);
    this.uniforms.painted = 1;
  }
}
