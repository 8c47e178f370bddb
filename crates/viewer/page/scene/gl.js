// The little of WebGL that the scene needs: programs, vertex buffers and batches of instances.

/** @typedef {Record<string, number | number[] | Float32Array>} Uniforms */

const PRELUDE = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
precision highp sampler3D;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec3 sun;
uniform vec2 viewport;
`;

export class Program {
  /** @type {Map<string, { location: WebGLUniformLocation | null, type: number }>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, PRELUDE + source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`a shader is wrong: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) throw new Error(`shaders do not link: ${gl.getProgramInfoLog(this.program)}`);
    for (let index = 0; index < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(this.program, index));
      this.#uniforms.set(name, { location: gl.getUniformLocation(this.program, name), type });
    }
  }

  /** @param {Uniforms} values Those that the program does not have are passed over. */
  use(values) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const [name, { location, type }] of this.#uniforms) {
      const value = values[name];
      if (value === undefined) continue;
      if (typeof value === "number") gl[type === gl.FLOAT ? "uniform1f" : "uniform1i"](location, value);
      else if (value.length === 16) gl.uniformMatrix4fv(location, false, value);
      else gl[value.length === 2 ? "uniform2fv" : value.length === 3 ? "uniform3fv" : "uniform4fv"](location, value);
    }
  }
}

/**
 * Feeds attributes of `sizes` floats each from a new buffer, which it returns.
 * @param {WebGL2RenderingContext} gl
 * @param {number} firstLocation
 * @param {number[]} sizes
 * @param {number} divisor
 */
function feed(gl, firstLocation, sizes, divisor) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  const stride = sizes.reduce((sum, size) => sum + size * 4, 0);
  let offset = 0;
  sizes.forEach((size, index) => {
    gl.enableVertexAttribArray(firstLocation + index);
    gl.vertexAttribPointer(firstLocation + index, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(firstLocation + index, divisor);
    offset += size * 4;
  });
  return buffer;
}

/** A vertex has a position, a normal and one number more. */
export const VERTEX_FLOATS = 7;
export const VERTEX_INPUTS = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float extra;
`;

/**
 * Makes a vertex array and leaves it bound.
 * @param {WebGL2RenderingContext} gl
 * @param {Float32Array} vertices
 */
export function vertexArray(gl, vertices) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  feed(gl, 0, [3, 3, 1], 0);
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
  return array;
}

/**
 * Makes a texture that is filtered smoothly, and leaves it bound to `unit`.
 * @param {WebGL2RenderingContext} gl
 * @param {number} target
 * @param {number} unit
 */
export function texture(gl, target, unit) {
  const made = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, made);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) gl.texParameteri(target, axis, gl.CLAMP_TO_EDGE);
  return made;
}

export const UNITS = { shadows: 0, paint: 1, glyphs: 2 };

/** Copies of one shape, each with twelve numbers of its own, which shaders read as three `vec4`. */
export class Batch {
  /** @type {number[]} */
  instances = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number[]} vertices
   */
  constructor(gl, vertices) {
    this.gl = gl;
    this.corners = vertices.length / VERTEX_FLOATS;
    this.array = vertexArray(gl, new Float32Array(vertices));
    this.buffer = feed(gl, 3, [4, 4, 4], 1);
  }

  draw() {
    const { gl, instances } = this;
    if (!instances.length) return;
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(instances), gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.corners, instances.length / 12);
  }
}
