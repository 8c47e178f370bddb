// What is in the world at the playhead: players, shots, items and flags.

/** @import { Session } from "../session.js" */
/** @import { Body, Frame, Point } from "../types" */
/** @import { Sketch } from "./sketch.js" */

import { INK, playerColor, teamColor } from "../theme.js";
import { add, axes, distance, mix, raise } from "./math.js";
import { HIP_HEIGHT } from "./paint.js";

/** @typedef {{ body: Body, at: Point, yaw: number, pitch: number }} Pose */
/** @typedef {{ frame: Frame, next: Frame, share: number, poses: Pose[], movers: Point[] }} Moment */

const TURN = 65536;
/** Whatever moves further in one tick has been teleported, and is not slid there. */
const LONGEST_STRIDE = 260;
const TRACER_TICKS = 5;

/** @type {Record<string, string>} */
const ITEM_COLORS = { health: "#63d99c", armor: "#74c4f5", weapon: "#f5c26b", ammo: "#b3a58c", adrenaline: "#e58fa8", power: "#c79bff" };

/** @type {(from: Point, to: Point | undefined, share: number) => Point} */
const glide = (from, to, share) => (to && distance(from, to) < LONGEST_STRIDE ? mix(from, to, share) : from);

/** @type {(from: number, to: number, share: number) => number} */
function turn(from, to, share) {
  const shortest = ((((to - from + TURN / 2) % TURN) + TURN) % TURN) - TURN / 2;
  return ((from + shortest * share) / TURN) * 2 * Math.PI;
}

/**
 * The world between the two ticks around the playhead.
 * @param {Session} session
 * @returns {Moment | null}
 */
export function momentOf({ frames, tick, time }) {
  const frame = frames.at(tick);
  if (!frame) return null;
  const next = frames.at(tick + 1) ?? frame;
  const share = time - tick;
  const poses = frame.bodies.map((body, index) => {
    const later = next.bodies[index] ?? body;
    return { body, at: glide(body.at, later.at, share), yaw: turn(body.yaw, later.yaw, share), pitch: turn(body.pitch, later.pitch, share) };
  });
  return { frame, next, share, poses, movers: frame.movers.map((offset, index) => glide(offset, next.movers[index], share)) };
}

/**
 * @param {Sketch} sketch
 * @param {Pose} pose
 * @param {string} color
 * @param {number} scale Players grow when seen from afar, to stay legible.
 */
function drawPlayer(sketch, { at, yaw, pitch, body }, color, scale) {
  const feet = raise(at, body.crouched ? -29 : -HIP_HEIGHT);
  if (!body.alive) return sketch.badge(raise(feet, 16), "dead", color, { ring: 0, size: 0.9 });
  const tall = (body.crouched ? 0.55 : 1) * 30 * scale;
  const head = raise(feet, 2 * tall + 15 * scale);
  const { ahead, right } = axes(yaw, 0);
  sketch.shape("glow", raise(feet, 3), 40 * scale, "#000000", { opacity: 0.55 });
  sketch.shape("torso", raise(feet, tall), [18 * scale, 23 * scale, tall], color, { yaw });
  sketch.shape("ball", head, 15 * scale, color);
  sketch.shape("ball", add(head, ahead, 8 * scale), [9.5 * scale, 11.5 * scale, 6 * scale], "#10141c", { yaw });
  const hand = add(add(raise(feet, 1.45 * tall), right, 18 * scale), axes(yaw, pitch).ahead, 20 * scale);
  sketch.shape("ball", hand, [25 * scale, 5.5 * scale, 6 * scale], "#e8ecf4", { yaw });
}

/**
 * @param {Sketch} sketch
 * @param {Session} session
 * @param {Moment} moment
 * @param {number} roof Items above this height are left out.
 */
function drawItems(sketch, session, { frame, poses }, roof) {
  session.match.items.forEach(({ kind, at }, index) => {
    const back = frame.items[index] ?? 0;
    // A timer would hide the player who has just taken the item.
    if (at[2] > roof || (back !== 0 && poses.some((pose) => pose.body.alive && distance(pose.at, at) < 90))) return;
    const color = ITEM_COLORS[kind] ?? INK.text;
    const minor = kind === "ammo" || kind === "adrenaline";
    const seconds = session.seconds(back - session.time);
    if (back === 0) sketch.badge(at, kind, color, { size: minor ? 0.72 : 1 });
    else if (back < 0 || seconds > 99) sketch.badge(at, kind, color, { ring: 0, size: 0.8, opacity: 0.6 });
    else sketch.badge(at, String(Math.max(0, Math.ceil(seconds))), color, { ring: 1 - seconds / 30, size: minor ? 0.85 : 1.05, opacity: 0.9 });
  });
  for (const { kind, at } of frame.loose_items) sketch.badge(at, kind, ITEM_COLORS[kind] ?? INK.text, { size: 0.72, opacity: 0.8 });
}

/**
 * @param {Sketch} sketch
 * @param {Session} session
 * @param {Moment} moment
 * @param {number} scale
 */
function drawFire(sketch, { frames, tick, players }, { frame, next, share }, scale) {
  for (let age = 0; age < TRACER_TICKS; age++) {
    const opacity = 1 - (age + share) / TRACER_TICKS;
    const then = frames.at(tick - age);
    for (const { owner, from, to } of then?.shots ?? []) {
      sketch.line(from, to, playerColor(players, owner), { width: 1 + 1.5 * opacity, opacity });
      sketch.shape("ball", to, 7 * scale, "#fff1c9", { opacity });
    }
    for (const { at, radius } of then?.blasts ?? []) {
      sketch.shape("ball", at, radius * (0.7 - 0.4 * opacity), "#ffb35e", { opacity: opacity * 0.25 });
    }
  }
  for (const { id, owner, at } of frame.projectiles) {
    const here = glide(at, next.projectiles.find((other) => other.id === id)?.at, share);
    const before = frames.at(tick - 2)?.projectiles.find((other) => other.id === id)?.at;
    sketch.shape("ball", here, 6 * scale, "#fff1c9", { opacity: 1 });
    const color = playerColor(players, owner ?? -1);
    sketch.shape("ball", here, 11 * scale, color, { opacity: 0.3 });
    if (before) sketch.line(before, here, color, { width: 2, opacity: 0.6 });
  }
}

/**
 * @param {Sketch} sketch
 * @param {Session} session
 * @param {Moment} moment
 * @param {{ scale: number, roof: number }} look
 */
export function drawActors(sketch, session, moment, { scale, roof }) {
  drawItems(sketch, session, moment, roof);
  drawFire(sketch, session, moment, scale);
  moment.poses.forEach((pose, index) => {
    const chosen = index === session.player;
    if (!pose.body.present || (chosen && session.camera === "first")) return;
    const color = playerColor(session.players, index);
    drawPlayer(sketch, pose, color, scale);
    if (chosen && pose.body.alive) sketch.shape("ring", raise(pose.at, 5 - HIP_HEIGHT), 46 * scale, color, { opacity: 0.95 });
  });
  moment.frame.flags.forEach(({ team, at }, index) => {
    const foot = glide(at, moment.next.flags[index]?.at, moment.share);
    sketch.line(foot, raise(foot, 130 * scale), teamColor(team), { width: 2 });
    sketch.badge(raise(foot, 130 * scale), "flag", teamColor(team), { size: 1.5 });
  });
}
