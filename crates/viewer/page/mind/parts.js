// Small pieces that the panes of the mind share.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../session.js" */
/** @import { Bindings, Entry, NoteId, Span } from "../types" */
/** @import { Files } from "./files.js" */
/** @import { SourceView, Spot } from "./source.js" */

import { button, el, icon } from "../dom.js";
import { clock } from "../theme.js";
import { term } from "./syntax.js";

/** @typedef {{ session: Session, files: Files, source: SourceView }} Desk What a pane works with. */

/** @param {string} text */
export const empty = (text) => el("p", "empty", text);

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export const section = (title, rows) => rows.some(Boolean) && el("section", "", el("h2", "", title), ...rows);

/**
 * @param {Desk} desk
 * @param {NoteId} note
 */
export const time = ({ session }, note) => el("time", "", clock(session.seconds(note.tick), 2));

/** @param {Entry} entry Most kinds hold a term, and a few a sentence. */
export const wording = ({ kind, text }) => (["failure", "print", "skipped", "dropped", "reflex"].includes(kind) ? el("span", "prose", text) : term(text));

/** @param {string[]} terms */
export const chips = (terms) => terms.length > 0 && el("div", "bindings", ...terms.map(term));

/** @param {Bindings} pairs */
export const bindings = (pairs) => chips(pairs.map(([name, value]) => `${name} = ${value}`));

/** @param {Entry["outcome"]} result */
export function outcome(result) {
  if (!result) return null;
  const tone = result.ok ? "good" : ["dropped", "ignored"].includes(result.text) ? "" : "bad";
  return Object.assign(el("span", `outcome ${tone}`, result.ok ? icon("check") : result.text), { title: result.text });
}

/**
 * A row that opens the explanation of `note`, if there is one.
 * @param {Desk} desk
 * @param {NoteId | null} note
 * @param {string} className
 * @param {...Child} children
 */
export function askable({ session }, note, className, ...children) {
  if (!note) return el("div", `item ${className}`, ...children);
  return button(`item ${className}`, () => session.explain(note), ...children, el("span", "ask", "Why?"));
}

/**
 * "file:line", which shows that place in the source.
 * @param {Desk} desk
 * @param {Span | null} span
 * @param {Spot["tone"]} tone
 */
export function place({ files, source }, span, tone) {
  const file = span && files.get(span.file);
  return file && button("place", () => source.show({ span, tone }), `${file.name}:${file.locate(span).line}`);
}
