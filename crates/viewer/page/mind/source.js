// The chosen bot's source, with the running line marked and a gutter that sets breakpoints.

/** @import { Session } from "../session.js" */
/** @import { Span } from "../types" */
/** @import { Files, SourceFile } from "./files.js" */

import { button, byId, changes, el, fill, icon } from "../dom.js";
import { colored } from "./syntax.js";

/** @typedef {{ span: Span, tone: "running" | "failed" | "chosen" }} Spot */

export class SourceView {
  /** @type {Spot | null} A place that the user asked to see, in place of the running line. */
  pinned = null;
  /** @type {number | null} A file that the user opened by its tab. */
  #opened = null;
  #code = byId("code");
  #fileChanged = changes();
  #spotChanged = changes();
  #tabsChanged = changes();
  #breakpointsChanged = changes();

  /**
   * @param {Session} session
   * @param {Files} files
   */
  constructor(session, files) {
    this.session = session;
    this.files = files;
    new ResizeObserver(() => this.#revealMark()).observe(this.#code);
    byId("previous-line").addEventListener("click", () => session.guard(session.stepLine("previous")));
    byId("next-line").addEventListener("click", () => session.guard(session.stepLine("next")));
  }

  /** @param {Spot | null} spot Null goes back to the running line. */
  show(spot) {
    this.pinned = spot;
    this.#opened = null;
  }

  update() {
    const { mind, breakpoints } = this.session;
    const number = this.#opened ?? this.pinned?.span.file ?? mind?.running?.file ?? mind?.files[0];
    byId("source").hidden = number === undefined;
    const file = number === undefined ? null : this.files.get(number);
    if (!mind || !file || number === undefined) return;
    if (this.#tabsChanged(file, String(mind.files), this.files.revision)) this.#showTabs(mind.files, number);
    if (this.#fileChanged(file)) this.#showFile(file);
    if (this.#breakpointsChanged(file, breakpoints)) this.#showBreakpoints(file);
    const spot = this.pinned ?? (mind.running && { span: mind.running, tone: /** @type {const} */ ("running") });
    const here = spot?.span.file === number ? spot : null;
    if (this.#spotChanged(file, JSON.stringify(here))) this.#mark(file, here);
  }

  /**
   * @param {number[]} numbers
   * @param {number} shown
   */
  #showTabs(numbers, shown) {
    const tabs = (numbers.includes(shown) ? numbers : [shown, ...numbers]).map((number) => {
      const tab = button("", () => (this.#opened = number), this.files.get(number)?.name);
      tab.ariaPressed = String(number === shown);
      return tab;
    });
    fill(byId("files"), ...tabs).querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {SourceFile} file */
  #showFile({ lines, text, path, isAsp }) {
    const rows = new DocumentFragment();
    lines.forEach(({ start, end, tokens }, index) => {
      const gutter = button("gutter", () => this.session.toggleBreakpoint({ line: { path, line: index + 1 } }), String(index + 1));
      Object.assign(gutter, { title: "Break on this line", tabIndex: -1, disabled: isAsp });
      rows.append(el("div", "line", gutter, el("code", "", colored(text, tokens, start, end))));
    });
    fill(this.#code, rows).scrollTop = 0;
    for (const id of ["previous-line", "next-line"]) byId(id).hidden = isAsp;
  }

  /** @param {SourceFile} file */
  #showBreakpoints(file) {
    const own = this.session.breakpoints.filter(({ player }) => player === this.session.player).map(({ on }) => on);
    for (const line of this.#code.querySelectorAll(".break")) line.classList.remove("break");
    const chips = own.map((on) => {
      if ("line" in on && on.line.path === file.path) this.#code.children[on.line.line - 1]?.classList.add("break");
      const label = "line" in on ? `${on.line.path.replace(/^.*[\\/]/, "")}:${on.line.line}` : on.belief;
      return Object.assign(button("", () => this.session.toggleBreakpoint(on), label, icon("cross")), { title: "Remove this breakpoint" });
    });
    fill(byId("breakpoints"), ...chips);
  }

  /**
   * @param {SourceFile} file
   * @param {Spot | null} spot
   */
  #mark(file, spot) {
    for (const mark of this.#code.querySelectorAll("mark")) mark.replaceWith(...mark.childNodes);
    for (const line of this.#code.querySelectorAll("[data-tone]")) line.removeAttribute("data-tone");
    if (!spot) return;
    const { start, end, line: first } = file.locate(spot.span);
    for (let index = first - 1; index < file.lines.length && file.lines[index].start < end; index++) {
      const line = file.lines[index];
      const part = (/** @type {number} */ from, /** @type {number} */ to) => colored(file.text, line.tokens, from, to);
      const [from, to] = [Math.max(start, line.start), Math.min(end, line.end)];
      const row = this.#code.children[index];
      fill(row.children[1], part(line.start, from), el("mark", "", part(from, to)), part(to, line.end));
      row.setAttribute("data-tone", spot.tone);
    }
    this.#revealMark();
  }

  #revealMark() {
    const row = this.#code.querySelector("[data-tone]");
    if (!(row instanceof HTMLElement)) return;
    const top = row.offsetTop;
    const { scrollTop, clientHeight } = this.#code;
    if (top < scrollTop + 10 || top > scrollTop + clientHeight - 40) this.#code.scrollTop = top - clientHeight / 3;
  }
}
