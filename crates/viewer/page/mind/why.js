// The chain of causes behind a note, from the note back to the percept or goal that started it.

/** @import { Child } from "../dom.js" */
/** @import { Link, Span, Why } from "../types" */
/** @import { Desk } from "./parts.js" */

import { button, el, icon } from "../dom.js";
import { askable, bindings, chips, outcome, place, time, wording } from "./parts.js";
import { term } from "./syntax.js";

/** @type {Record<Link["kind"], string>} */
const TITLES = {
  action: "Action",
  step: "Step",
  choice: "Choice of a plan",
  event: "Event",
  percept: "Percept",
  belief: "Belief",
  message: "Message",
  failure: "Failure",
  print: "Printed",
  plan: "Plan from the solver",
  planned: "Step of the plan",
  dropped: "Plan dropped",
  reflex: "Reflex",
  skipped: "Not recorded",
};

/**
 * @param {Desk} desk
 * @param {Span} span
 */
const quote = ({ files }, span) => files.get(span.file)?.quote(span) ?? "…";

/** @param {string} text Loses what printing adds to a condition: brackets, spaces and the numbers of `_`. */
const bare = (text) => text.replace(/[\s()]|(?<=\b_)\d+/g, "");

/**
 * The plans that were tried, in order, and the beliefs on which that turned.
 * @param {Desk} desk
 * @param {Link} link
 * @returns {Child[]}
 */
function choice(desk, link) {
  const head = (/** @type {Span} */ plan) => term(quote(desk, plan).replace(/\s*<-[^]*/, ""));
  const passedOver = link.rejected.map(({ plan, condition, value, rules }) => {
    const written = condition && quote(desk, condition);
    const differs = value && bare(value) !== bare(written ?? "");
    const reason = written ? el("p", "reason", term(written), " was false", differs && ": ", differs && term(value)) : el("p", "reason", "Its trigger does not match.");
    const called = rules.map((rule) => el("div", "split rule", term(quote(desk, rule)), place(desk, rule, "failed")));
    return el("div", "option failed", icon("cross"), el("div", "split", head(plan), place(desk, condition ?? plan, "failed")), reason, ...called);
  });
  const taken = link.span
    ? el("div", "option chosen", icon("check"), el("div", "split", head(link.span), place(desk, link.span, "chosen")), bindings(link.bindings))
    : el("p", "reason", "No plan applied.");
  const evidence = link.evidence.map(({ text, since }) => askable(desk, since, "", term(text)));
  return [...passedOver, taken, evidence.length > 0 && el("div", "evidence", el("p", "", "It believed"), ...evidence)];
}

/**
 * @param {Desk} desk
 * @param {Link} link
 * @returns {Child[]}
 */
function content(desk, link) {
  if (link.kind === "choice") return choice(desk, link);
  const text = link.kind === "step" && link.span ? term(quote(desk, link.span)) : wording(link);
  const tone = link.kind === "failure" ? "failed" : "running";
  return [
    el("div", "split", text, outcome(link.outcome), place(desk, link.span, tone)),
    link.steps.length > 0 && el("div", "evidence", el("p", "", "The steps"), chips(link.steps)),
    link.facts.length > 0 && el("div", "evidence", el("p", "", "It knew"), chips(link.facts)),
  ];
}

/**
 * @param {Desk} desk
 * @param {NonNullable<Link["folded"]>} folded
 */
function fold({ session }, { turns, last }) {
  const label = `${turns} earlier ${turns > 1 ? "turns" : "turn"} of this loop`;
  return el("li", "folded", button("place", () => session.explain(last), label));
}

/**
 * @param {Desk} desk
 * @param {Why} why
 * @returns {Child[]}
 */
export function chain(desk, { links, earlier }) {
  const { session } = desk;
  const rows = links.flatMap((link) => {
    const visit = button("when", () => session.seek(link.at.tick, link.at.index), time(desk, link.at));
    visit.title = "Go to this moment";
    const folded = link.folded && fold(desk, link.folded);
    return [el("li", `is-${link.kind}`, el("div", "split", el("h2", "", TITLES[link.kind]), visit), ...content(desk, link)), folded];
  });
  const close = button("quiet", () => (session.why = null), icon("left"), "Back");
  return [
    el("div", "why-bar", el("b", "", "Why?"), el("span", "", "Each link is caused by the one below it."), close),
    el("ol", "chain", ...rows),
    earlier && button("pill earlier", () => session.explain(earlier), "Follow it further back"),
  ];
}
