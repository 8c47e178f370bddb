// Collects the solids, lines and badges of one picture, and draws them.

/** @import { Point } from "../types" */
/** @import { Uniforms } from "./gl.js" */

import { rgb } from "../theme.js";
import { Batch, Program, texture, UNITS, VERTEX_INPUTS } from "./gl.js";
import { COLUMNS, drawGlyphs, glyph } from "./glyphs.js";

const INSTANCE = `${VERTEX_INPUTS}
layout(location = 3) in vec4 first;
layout(location = 4) in vec4 second;
layout(location = 5) in vec4 ink;
out vec4 tint;
`;
const PIXEL = `
uniform float opacity;
in vec4 tint;
out vec4 color;
void put(vec3 shade, float cover) { color = vec4(shade, 1) * cover * tint.a * opacity; }
`;

const SOLID = [
  `${INSTANCE}
  void main() {
    mat2 turn = mat2(cos(first.w), sin(first.w), -sin(first.w), cos(first.w));
    vec3 corner = position * second.xyz, facing = normalize(normal / second.xyz);
    corner.xy = turn * corner.xy;
    facing.xy = turn * facing.xy;
    float light = .62 + .30 * dot(facing, sun) + .22 * dot(facing, normalize(eye - first.xyz));
    tint = vec4(ink.rgb * mix(light, 1., second.w), ink.a * extra);
    gl_Position = viewProjection * vec4(first.xyz + corner, 1);
  }`,
  `${PIXEL} void main() { put(tint.rgb, 1.); }`,
];

const LINE = [
  `${INSTANCE}
  out float dashes, across;
  flat out float width;
  void main() {
    vec4 a = viewProjection * vec4(first.xyz, 1), b = viewProjection * vec4(second.xyz, 1);
    float aInside = a.z + a.w, bInside = b.z + b.w;
    vec4 atNearPlane = mix(a, b, aInside / (aInside - bInside));
    if (aInside < 0. && bInside > 0.) a = atNearPlane;
    if (bInside < 0. && aInside > 0.) b = atNearPlane;
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
    float side = position.x * .5 + .5;
    width = first.w;
    across = position.y * (width + 1.) / 2.;
    gl_Position = mix(a, b, side);
    gl_Position.xy += vec2(-along.y, along.x) * across * 2. / viewport * gl_Position.w;
    dashes = second.w > 0. ? side * distance(first.xyz, second.xyz) / second.w : 0.;
    tint = ink;
  }`,
  `${PIXEL}
  in float dashes, across;
  flat in float width;
  void main() { put(tint.rgb, step(fract(dashes), .55) * clamp((width + 1.) / 2. - abs(across), 0., 1.)); }`,
];

const BADGE = [
  `${INSTANCE}
  uniform float focal;
  out vec2 spot;
  flat out vec3 look;
  void main() {
    // Drawn a little toward the eye, so that the floor does not cut it.
    vec3 toEye = eye - first.xyz;
    gl_Position = viewProjection * vec4(first.xyz + toEye * min(.25, 70. / length(toEye)), 1);
    float pixels = first.w * clamp(26. * focal * viewport.y / 2. / gl_Position.w, 7.5, 14.);
    spot = position.xy * 1.15;
    gl_Position.xy += spot * pixels * 2. / viewport * gl_Position.w;
    look = second.xyz;
    tint = ink;
  }`,
  `${PIXEL}
  uniform sampler2D glyphs;
  in vec2 spot;
  flat in vec3 look;
  void main() {
    float radius = length(spot), blur = fwidth(radius) * .7, cell = look.x, filled = look.y, ringShare = look.z;
    vec2 corner = vec2(mod(cell + .5, ${COLUMNS}.) - .5, floor((cell + .5) / ${COLUMNS}.));
    float mark = texture(glyphs, (corner + clamp(vec2(spot.x, -spot.y) * .5 + .5, .02, .98)) / ${COLUMNS}., -.6).a;
    float turned = fract(atan(spot.x, spot.y) / 6.2832);
    float ring = smoothstep(.8 - blur, .8 + blur, radius) * (turned <= ringShare ? 1. : .22);
    float inked = mix(max(mark, ring), 1. - mark, filled);
    float disc = 1. - smoothstep(1. - blur, 1. + blur, radius);
    if (filled < 0.) put(tint.rgb, disc * smoothstep(.86 - blur, .86 + blur, radius));
    else put(mix(vec3(.05, .06, .09), tint.rgb, inked), disc);
  }`,
];

const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];

/**
 * Turns an outline about the vertical axis.
 * @param {[radius: number, height: number, opacity?: number][]} outline From the bottom to the top.
 * @param {number} [sweep] The angle covered, centred on the x axis.
 */
function lathe(outline, sweep = 2 * Math.PI) {
  const slices = 20;
  const quads = outline.slice(1).flatMap((_, ring) => Array.from({ length: slices }, (_, slice) => [ring, slice]));
  return quads.flatMap(([ring, slice]) =>
    SQUARE.flatMap(([right, up]) => {
      const index = ring + (up + 1) / 2;
      const [radius, height, opacity = 1] = outline[index];
      const [below, above] = [outline[index - 1] ?? outline[index], outline[index + 1] ?? outline[index]];
      const angle = ((slice + (right + 1) / 2) / slices - 0.5) * sweep;
      const [x, y, outward] = [Math.cos(angle), Math.sin(angle), above[1] - below[1]];
      return [x * radius, y * radius, height, x * outward, y * outward, below[0] - above[0], opacity];
    }),
  );
}

/** @type {[number, number][]} */
const HALF_CIRCLE = Array.from({ length: 11 }, (_, step) => [Math.sin((step * Math.PI) / 10), -Math.cos((step * Math.PI) / 10)]);

const SHAPES = {
  ball: lathe(HALF_CIRCLE),
  torso: lathe([[0, -1], [0.5, -1], [0.62, -0.9], [0.98, 0.45], [1, 0.65], [0.85, 0.9], [0.45, 1], [0, 1]]),
  ring: lathe([[1, 0], [0.84, 0]]),
  glow: lathe([[1, 0, 0], [0.55, 0, 0.6], [0, 0, 1]]),
  fan: lathe([[1, 0, 0], [0.4, 0, 0.45], [0.04, 0, 1]], Math.PI / 2),
};

export class Sketch {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.solidProgram = new Program(gl, SOLID[0], SOLID[1]);
    this.lineProgram = new Program(gl, LINE[0], LINE[1]);
    this.badgeProgram = new Program(gl, BADGE[0], BADGE[1]);
    const batches = () => new Map(Object.entries(SHAPES).map(([name, vertices]) => [name, new Batch(gl, vertices)]));
    this.solids = batches();
    this.lights = batches();
    const square = SQUARE.flatMap(([x, y]) => [x, y, 0, 0, 0, 1, 1]);
    this.lines = new Batch(gl, square);
    this.badges = new Batch(gl, square);
    texture(gl, gl.TEXTURE_2D, UNITS.glyphs);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawGlyphs());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  clear() {
    for (const batch of [...this.solids.values(), ...this.lights.values(), this.lines, this.badges]) batch.instances.length = 0;
  }

  /**
   * A shape that is lit and opaque, or, given an opacity, one that shines by itself and can be seen through.
   * @param {keyof typeof SHAPES} shape
   * @param {Point} at
   * @param {Point | number} size
   * @param {string} color
   * @param {{ yaw?: number, opacity?: number }} [options]
   */
  shape(shape, at, size, color, { yaw = 0, opacity } = {}) {
    const scale = typeof size === "number" ? [size, size, size] : size;
    const shines = opacity !== undefined;
    (shines ? this.lights : this.solids).get(shape)?.instances.push(...at, yaw, ...scale, Number(shines), ...rgb(color), opacity ?? 1);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} color
   * @param {{ width?: number, opacity?: number, dash?: number }} [options] Width in pixels, dash in units of the world.
   */
  line(from, to, color, { width = 1.5, opacity = 1, dash = 0 } = {}) {
    this.lines.instances.push(...from, width, ...to, dash, ...rgb(color), opacity);
  }

  /**
   * A round sign that faces the viewer: filled, or with `ring`, dark inside that share of a ring.
   * @param {Point} at
   * @param {string} sign
   * @param {string} color
   * @param {{ size?: number, ring?: number, opacity?: number }} [options]
   */
  badge(at, sign, color, { size = 1, ring, opacity = 1 } = {}) {
    this.badges.instances.push(...at, size, glyph(sign), Number(ring === undefined), ring ?? 1, 0, ...rgb(color), opacity);
  }

  /**
   * A thin ring around the badge at the same place.
   * @param {Point} at
   * @param {string} color
   */
  halo(at, color) {
    this.badges.instances.push(...at, 1.42, 0, -1, 1, 0, ...rgb(color), 1);
  }

  /**
   * @param {Uniforms} view
   * @param {number} throughWalls How strongly that which the map hides still shows.
   */
  draw(view, throughWalls) {
    const { gl } = this;
    for (const [test, opacity] of [[gl.GREATER, throughWalls], [gl.LEQUAL, 1]]) {
      if (!opacity) continue;
      const uniforms = { ...view, ...UNITS, opacity };
      gl.depthFunc(test);
      gl.depthMask(test === gl.LEQUAL);
      this.solidProgram.use(uniforms);
      for (const batch of this.solids.values()) batch.draw();
      gl.depthMask(false);
      if (test === gl.LEQUAL) for (const batch of this.lights.values()) batch.draw();
      this.lineProgram.use(uniforms);
      this.lines.draw();
      this.badgeProgram.use(uniforms);
      this.badges.draw();
    }
    gl.depthMask(true);
  }
}
