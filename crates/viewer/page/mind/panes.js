// The tabs of the mind: each turns the mind at one moment into rows.

/** @import { Child } from "../dom.js" */
/** @import { Belief, Entry, Intention, Mind } from "../types" */
/** @import { Desk } from "./parts.js" */

import { button, el, icon } from "../dom.js";
import { askable, bindings, chips, empty, outcome, place, section, time, wording } from "./parts.js";
import { term } from "./syntax.js";

/** A belief counts as just changed for this many ticks. */
const FRESH_TICKS = 10;
const MOST_ROWS = 300;
/** @type {Partial<Record<Entry["kind"], string>>} */
const TAGS = { plan: "new plan", planned: "step", dropped: "dropped", failure: "failure", print: "print" };

/**
 * @param {Desk} desk
 * @param {Entry} entry
 */
function logRow(desk, entry) {
  const label = TAGS[entry.kind] && el("span", "tag", TAGS[entry.kind]);
  const now = entry.at.tick === desk.session.tick ? " now" : "";
  const times = entry.times > 1 && el("span", "times", `×${entry.times}`);
  return askable(desk, entry.at, `is-${entry.kind}${now}`, time(desk, entry.at), label, wording(entry), times, outcome(entry.outcome));
}

/**
 * @param {Desk} desk
 * @param {Mind} mind
 * @returns {Child[]}
 */
export function actions(desk, mind) {
  if (!mind.actions.length) return [empty("The bot has done nothing lately.")];
  return [section("Newest first. Click one to see why", mind.actions.map((entry) => logRow(desk, entry)))];
}

/** @type {typeof actions} */
export function events(desk, mind) {
  if (!mind.events.length && !mind.pending.length) return [empty("The bot has had no events lately.")];
  return [
    section("Waiting", mind.pending.map((trigger) => askable(desk, null, "", term(trigger)))),
    section("Handled, newest first", mind.events.map((entry) => logRow(desk, entry))),
  ];
}

/**
 * @param {Desk} desk
 * @param {Mind} mind
 * @param {string} search
 * @returns {Child[]}
 */
export function beliefs(desk, mind, search) {
  const words = search.toLowerCase().split(/\s+/);
  const matches = (/** @type {Belief} */ { text }) => words.every((word) => text.toLowerCase().includes(word));
  const isFresh = (/** @type {Belief} */ { since }) => since !== null && mind.tick - since.tick < FRESH_TICKS;
  /** @type {(belief: Belief, tone: string, sign: string) => Child} */
  const row = (belief, tone, sign) => askable(desk, belief.since, tone, el("span", "sign", sign), term(belief.text));
  const held = mind.beliefs.filter(matches);
  const lost = mind.lost.filter(matches);
  if (!held.length && !lost.length) return [empty(search ? "No belief matches. A percept that the program never mentions is not a belief." : "The bot believes nothing yet.")];
  const steady = held.filter((belief) => !isFresh(belief));
  const changed = [...held.filter(isFresh).map((belief) => row(belief, "gained", "+")), ...lost.map((belief) => row(belief, "lost", "−"))];
  return [
    section("Just changed", changed.slice(0, MOST_ROWS)),
    section(`Held (${steady.length})`, steady.slice(0, MOST_ROWS).map((belief) => row(belief, "", ""))),
    steady.length > MOST_ROWS && empty(`Search to see the other ${steady.length - MOST_ROWS}.`),
  ];
}

/**
 * @param {Desk} desk
 * @param {Intention} intention
 */
function stack(desk, { id, state, frames }) {
  const rows = frames.toReversed().map((frame) => {
    const { choice, span } = frame;
    const formula = span && desk.files.get(span.file)?.quote(span);
    const why = choice && button("ask", () => desk.session.explain(choice), "Why?");
    const head = el("div", "split", term(frame.trigger), why, place(desk, span, "running"));
    return el("li", "", head, formula && el("div", "formula", icon("arrow"), term(formula)), bindings(frame.bindings));
  });
  return el("article", "stack", el("div", "split", el("h2", "", `Intention ${id}`), el("span", "tag", state)), el("ol", "", ...rows));
}

/** @type {typeof actions} */
export function intentions(desk, mind) {
  if (!mind.intentions.length) return [empty("The bot has no intentions. It waits for an event.")];
  return mind.intentions.map((intention) => stack(desk, intention));
}

/** @type {typeof actions} */
export function planner(desk, { planning, files }) {
  if (!planning) return [empty("This bot has asked for no plan.")];
  const { current, plan } = planning;
  // An agent may run a plan's steps in its own way, and then none is current.
  const isOver = current === null && desk.files.get(files[0])?.isAsp;
  const steps = planning.steps.map((step, index) => {
    const done = current !== null && index < current;
    const number = el("span", "bead", done ? icon("check") : String(index + 1));
    return askable(desk, plan, isOver ? "over" : done ? "done" : index === current ? "current" : "", number, term(step));
  });
  return [
    el("div", "split goal", el("span", "", "Goal ", term(planning.goal || "none")), el("span", "tag", planning.state)),
    section(isOver && steps.length ? "The last plan" : "Plan", steps.length ? steps : [el("p", "remark", "No plan. The reflexes play.")]),
    section("The last plan was dropped because", [planning.last_drop && el("p", "remark", planning.last_drop)]),
    section("Emergency rules", [chips(planning.rules)]),
    section("Fluents", [chips(planning.fluents)]),
  ];
}
