// Colours AgentSpeak and ASP text.

/** @import { Session } from "../session.js" */

import { el } from "../dom.js";
import { playerColor } from "../theme.js";

/** @typedef {{ start: number, end: number, kind: string }} Token */

const SHARED = String.raw`(?<string>"(?:\\.|[^"\\\n])*")|(?<keyword>\b(?:not|if|elif|else|for|while|true|false|div|mod)\b|#[a-z]+|<-|:-|:~)|(?<variable>\b[A-Z_]\w*)|(?<number>\b\d+(?:\.\d+)?)`;
const AGENTSPEAK = new RegExp(
  String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$)|\[source\(\w+\)\]$)|${SHARED}|(?<goal>[+^-]?(?:!!?|\?)[a-z]\w*)|(?<internal>(?<![\w)\]])\.[a-z]\w*|@\w+)|\w+`,
  "g",
);
const ASP = new RegExp(String.raw`(?<comment>%\*[^]*?(?:\*%|$)|%.*)|${SHARED}|\w+`, "g");

/** @type {Map<string, { text: string, color: string }>} What atoms such as `bot2` and `item20` stand for. */
const hints = new Map();

/** @param {Session} session */
export function learnHints({ match, players }) {
  hints.clear();
  for (const { atom, name } of match.items) if (!atom.includes(name)) hints.set(atom, { text: name, color: "" });
  players.forEach(({ atom, name }, index) => atom !== name && hints.set(atom, { text: name, color: playerColor(players, index) }));
}

/**
 * Splits the whole of `text` into tokens.
 * @param {string} text
 * @param {boolean} [isAsp]
 */
export function tokenize(text, isAsp = false) {
  /** @type {Token[]} */
  const tokens = [];
  let done = 0;
  for (const found of text.matchAll(isAsp ? ASP : AGENTSPEAK)) {
    const kind = Object.entries(found.groups ?? {}).find(([, part]) => part)?.[0] ?? (hints.has(found[0]) && "named");
    if (!kind) continue;
    if (found.index > done) tokens.push({ start: done, end: found.index, kind: "" });
    done = found.index + found[0].length;
    tokens.push({ start: found.index, end: done, kind });
  }
  return [...tokens, { start: done, end: text.length, kind: "" }];
}

/**
 * The coloured text from `start` to `end`.
 * @param {string} text
 * @param {Token[]} tokens
 * @param {number} start
 * @param {number} end
 */
export function colored(text, tokens, start, end) {
  const pieces = new DocumentFragment();
  for (const token of tokens) {
    const piece = text.slice(Math.max(start, token.start), Math.max(start, Math.min(end, token.end)));
    if (piece) pieces.append(token.kind ? el("span", token.kind, piece) : piece);
  }
  return pieces;
}

/**
 * A term or a piece of a plan on one line, with hints, and with long fractions cut short. Its tooltip has them whole.
 * @param {string} whole
 */
export function term(whole) {
  const text = whole.replace(/\s+/g, " ").replace(/"(?:\\.|[^"\\])*"|(\b\d+\.\d\d)\d+\b(?!E)/g, (all, short) => (short ? `${short}…` : all));
  const code = el("code", "", colored(text, tokenize(text), 0, text.length));
  for (const atom of code.getElementsByTagName("span")) {
    const hint = hints.get(atom.textContent);
    if (!hint) continue;
    atom.dataset.hint = hint.text;
    atom.style.setProperty("--hint", hint.color);
  }
  return Object.assign(code, { title: whole });
}
