// Draws the map like an architect's model: lighter as it rises, with shadows and edges, and without its roof.
// Faces are seen from their front only, which removes the roof and the near walls from any view outside.

/** @import { Match, Point } from "../types" */
/** @import { Uniforms } from "./gl.js" */

import { changes } from "../dom.js";
import { Program, texture, UNITS, VERTEX_INPUTS, vertexArray } from "./gl.js";
import { axes, distance, mix, parallel } from "./math.js";

const SHADOW_PIXELS = 2048;
const SUN = axes(-0.9, -1.12);

const VERTEX = `${VERTEX_INPUTS}
uniform vec3 offset;
out vec3 place;
flat out vec3 facing;
flat out float material;
void main() {
  place = position + offset;
  facing = normal;
  material = extra;
  gl_Position = viewProjection * vec4(place, 1);
}`;

const CUT = `
in vec3 place;
flat in vec3 facing;
flat in float material;
uniform float roof;
uniform vec4 keyhole;
// How far this point is from what is cut away: all above the roof, and all that hides the followed player.
float clearance() {
  if (keyhole.w == 0.) return roof - place.z;
  vec3 toEye = normalize(eye - keyhole.xyz), apart = place - keyhole.xyz;
  float aside = length(apart - toEye * dot(apart, toEye)) - keyhole.w;
  // The walls behind the player hide nothing, up to the height of a room.
  float behind = facing.z > .3 ? -dot(apart, toEye) : min(-dot(apart.xy, toEye.xy), 300. - apart.z);
  return min(roof - place.z, max(max(aside, 60. - apart.z), behind));
}`;

const SURFACE = `${CUT}
uniform vec2 floors;
uniform mat4 sunView;
uniform sampler2DShadow shadows;
uniform sampler3D paint;
uniform vec3 paintLow, paintHigh;
uniform float painted, moving, texel, closeness;
out vec4 color;

float sunlight() {
  vec3 spot = (sunView * vec4(place + facing * texel * 3., 1)).xyz * .5 + .5;
  float reach = 1.1 / ${SHADOW_PIXELS}., lit = 0.;
  for (int corner = 0; corner < 4; corner++) {
    lit += texture(shadows, spot + vec3((vec2(corner & 1, corner >> 1) * 2. - 1.) * reach, -.0005));
  }
  return lit / 4.;
}

void main() {
  float margin = clearance(), rim = 1. - smoothstep(.6, 1.8, margin / (fwidth(margin) + .001));
  vec2 cell = place.xy / 128., cellWidth = fwidth(cell) + .0001, toLine = abs(fract(cell) - .5) / cellWidth;
  if (margin < 0.) discard;
  float height = clamp((place.z - floors.x) / max(floors.y - floors.x, 256.), 0., 1.);
  // From close by, the lowest rooms would be too dark to read.
  height = mix(height, .75, closeness);
  float level = smoothstep(.3, .7, facing.z);
  vec3 ground = mix(vec3(.215, .26, .36), vec3(.50, .56, .68), height);
  vec3 wall = mix(vec3(.125, .155, .23), vec3(.27, .32, .43), height);
  vec3 base = mix(wall, ground, level);
  base = mix(base, base * vec3(1.55, 1.2, .62) + .06, moving);
  // The materials are lava, water, jump pads and teleporters, from 1.
  if (material == 2.) base = vec3(.13, .36, .55);
  if (material == 3.) base = vec3(.22, .72, .66);
  if (material == 4.) base = vec3(.58, .42, .90);
  base += level * .035 * (1. - min(min(toLine.x, toLine.y), 1.)) * (1. - smoothstep(.05, .2, cellWidth.x));
  float sunny = max(dot(facing, sun), 0.) * mix(sunlight(), 1., closeness);
  vec3 shaded = base * (vec3(.70, .72, .78) + dot(facing.xy, vec2(-.14, .07)) + sunny * vec3(.40, .36, .28));
  if (painted > 0.) {
    vec4 coat = level * textureLod(paint, (place - paintLow) / (paintHigh - paintLow), 0.);
    shaded = shaded * (1. - coat.a) + coat.rgb * (.86 + .14 * sunny);
  }
  if (material == 1.) shaded = vec3(.84, .36, .20) + .03 * sin(place.x / 37. + 2. * sin(place.y / 53.));
  color = vec4(mix(shaded, vec3(.56, .63, .76), rim * .7), 1);
}`;

const EDGE = `${CUT}
out vec4 color;
void main() {
  if (clearance() < 0. || dot(facing, eye - place) < 0.) discard;
  color = vec4(.72, .80, .95, 1) * (facing.z > .6 ? .26 : .11);
}`;

const SHADOW = `${CUT}
void main() {
  if (place.z > roof || facing.z < -.2) discard;
}`;

export class Level {
  #roofChanged = changes();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Match} match
   * @param {Float32Array} mesh
   */
  constructor(gl, match, mesh) {
    this.gl = gl;
    this.match = match;
    this.array = vertexArray(gl, mesh);
    this.surface = new Program(gl, VERTEX, SURFACE);
    this.edge = new Program(gl, VERTEX, EDGE);
    this.shadow = new Program(gl, VERTEX, SHADOW);

    const radius = distance(...match.bounds) / 2 + 1;
    this.light = {
      sun: SUN.ahead.map((part) => -part),
      sunView: parallel(mix(...match.bounds, 0.5), SUN, radius),
      texel: (2 * radius) / SHADOW_PIXELS,
    };
    const depths = texture(gl, gl.TEXTURE_2D, UNITS.shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /** @param {number} roof The height above which nothing casts a shadow. */
  castShadows(roof) {
    const { gl } = this;
    if (!this.#roofChanged(roof)) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#drawParts(this.shadow, { viewProjection: this.light.sunView, roof }, [], "triangles");
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  /**
   * @param {Uniforms} view
   * @param {Point[]} movers How far each lift and door is from its place of rest.
   */
  draw(view, movers) {
    const { gl } = this;
    gl.enable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 2);
    this.#drawParts(this.surface, { ...view, ...this.light, ...UNITS, floors: this.match.floors }, movers, "triangles");
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    this.#drawParts(this.edge, view, movers, "edges");
    gl.depthMask(true);
  }

  /**
   * @param {Program} program
   * @param {Uniforms} uniforms
   * @param {Point[]} movers
   * @param {"triangles" | "edges"} what
   */
  #drawParts(program, uniforms, movers, what) {
    const { gl } = this;
    gl.bindVertexArray(this.array);
    program.use(uniforms);
    for (const part of this.match.parts) {
      const offset = part.mover === null ? [0, 0, 0] : movers[part.mover];
      if (!offset) continue;
      program.use({ offset, moving: Number(part.mover !== null) });
      const [first, count] = part[what];
      gl.drawArrays(what === "edges" ? gl.LINES : gl.TRIANGLES, first, count);
    }
  }
}
