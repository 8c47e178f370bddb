// Vectors and column-major matrices. The axes are Unreal's: left-handed, with z up.

/** @import { Point } from "../types" */

/** @type {(a: Point, b: Point, scale?: number) => Point} */
export const add = (a, b, scale = 1) => [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];
/** @type {(a: Point, b: Point) => Point} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Point, b: Point, share: number) => Point} */
export const mix = (a, b, share) => add(a, subtract(b, a), share);
/** @type {(point: Point, height: number) => Point} */
export const raise = (point, height) => [point[0], point[1], point[2] + height];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The directions ahead, to the right and up, for angles in radians.
 * @param {number} yaw
 * @param {number} pitch
 * @returns {{ ahead: Point, right: Point, up: Point }}
 */
export function axes(yaw, pitch) {
  const [x, y, level, rise] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  return { ahead: [x * level, y * level, rise], right: [-y, x, 0], up: [-x * rise, -y * rise, level] };
}

/**
 * The matrix whose rows give clip x, y, z and w. Each is a direction, a scale and an offset.
 * @param {Point} eye
 * @param {[Point, number, number][]} rows
 */
function fromRows(eye, rows) {
  const matrix = new Float32Array(16);
  rows.forEach(([direction, scale, offset], row) => {
    direction.forEach((part, column) => (matrix[column * 4 + row] = part * scale));
    matrix[12 + row] = offset - dot(direction, eye) * scale;
  });
  return matrix;
}

/**
 * @param {Point} eye
 * @param {ReturnType<typeof axes>} axes
 * @param {number} focal One over the tangent of half the vertical field of view.
 * @param {number} aspect
 * @param {number} near
 * @param {number} far
 */
export function perspective(eye, { ahead, right, up }, focal, aspect, near, far) {
  const depth = far - near;
  return fromRows(eye, [[right, focal / aspect, 0], [up, focal, 0], [ahead, (far + near) / depth, (-2 * far * near) / depth], [ahead, 1, 0]]);
}

/**
 * A parallel view of the ball of `radius` around `center`.
 * @param {Point} center
 * @param {ReturnType<typeof axes>} axes
 * @param {number} radius
 */
export function parallel(center, { ahead, right, up }, radius) {
  return fromRows(center, [[right, 1 / radius, 0], [up, 1 / radius, 0], [ahead, 1 / radius, 0], [ahead, 0, 1]]);
}

/**
 * @param {Float32Array} matrix
 * @param {Point} point
 */
export function transform(matrix, [x, y, z]) {
  return [0, 1, 2, 3].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row]);
}
