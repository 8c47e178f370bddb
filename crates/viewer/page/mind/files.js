// The bots' source files, fetched when first needed.

/** @import { Session } from "../session.js" */
/** @import { Source, Span } from "../types" */
/** @import { Token } from "./syntax.js" */

import { api } from "../api.js";
import { tokenize } from "./syntax.js";

export class SourceFile {
  /** @type {{ start: number, end: number, tokens: Token[] }[]} */
  lines = [];
  #bytes;

  /** @param {Source} source */
  constructor({ path, text, is_asp }) {
    this.path = path;
    this.isAsp = is_asp;
    this.name = path.replace(/^.*[\\/]/, "");
    this.text = text;
    this.#bytes = new TextEncoder().encode(text);
    const tokens = tokenize(text, is_asp);
    let [start, first] = [0, 0];
    for (const line of text.replace(/\n$/, "").split("\n")) {
      const end = start + line.length;
      while (first < tokens.length - 1 && tokens[first].end <= start) first++;
      let last = first;
      while (last < tokens.length && tokens[last].start < end) last++;
      this.lines.push({ start, end, tokens: tokens.slice(first, last) });
      start = end + 1;
    }
  }

  /**
   * Turns a span's bytes into positions in `text`, and finds its first line, counted from 1.
   * @param {Span} span
   */
  locate(span) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const [start, end] = [span.start, span.end].map((byte) => decoder.decode(this.#bytes.subarray(0, byte)).length);
    return { start, end, line: this.lines.findLastIndex((line) => line.start <= start) + 1 };
  }

  /** @param {Span} span */
  quote(span) {
    const { start, end } = this.locate(span);
    return this.text.slice(start, end);
  }
}

export class Files {
  /** @type {Map<string, SourceFile | null>} */
  #known = new Map();
  /** Counts arrivals, so that views can tell when to draw again. */
  revision = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * One of the chosen bot's files, or null while it is on its way.
   * @param {number} number
   */
  get(number) {
    const key = `${this.session.player} ${number}`;
    if (!this.#known.has(key)) {
      this.#known.set(key, null);
      const arrival = api.source(this.session.player, number).then((source) => {
        this.#known.set(key, new SourceFile(source));
        this.revision += 1;
      });
      this.session.guard(arrival);
    }
    return this.#known.get(key) ?? null;
  }
}
