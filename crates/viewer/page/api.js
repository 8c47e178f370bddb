// The calls that the server answers.

/** @import { Breakpoint, Frame, HeatCell, Hit, Match, Mind, NoteId, Order, Source, Status, Why } from "./types" */

/**
 * @param {string} path
 * @param {Record<string, string | number | null>} query
 * @param {unknown} [body]
 */
async function call(path, query, body) {
  const pairs = Object.entries(query).filter(([, value]) => value !== null);
  const search = new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]));
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}?${search}`, body === undefined ? {} : post);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(...request: Parameters<typeof call>) => Promise<any>} */
const json = async (...request) => (await call(...request)).json();

export const api = {
  /** @type {() => Promise<Match | null>} Null until the match begins. */
  match: () => json("match", {}),
  /** @type {() => Promise<Float32Array>} */
  mesh: async () => new Float32Array(await (await call("mesh", {})).arrayBuffer()),
  /** @type {(from: number) => Promise<Status>} */
  status: (from) => json("status", { from }),
  /** @type {(from: number, count: number) => Promise<Frame[]>} */
  frames: (from, count) => json("frames", { from, count }),
  /** @type {(player: number, tick: number, note: number | null) => Promise<Mind | null>} */
  mind: (player, tick, note) => json("mind", { player, tick, note }),
  /** @type {(player: number, file: number) => Promise<Source>} */
  source: (player, file) => json("source", { player, file }),
  /** @type {(player: number, at: NoteId) => Promise<Why>} */
  why: (player, at) => json("why", { player, tick: at.tick, note: at.index }),
  /** @type {(player: number, tick: number, note: number | null, way: "next" | "previous") => Promise<NoteId | null>} */
  line: (player, tick, note, way) => json("line", { player, tick, note, way }),
  /** @type {(of: "positions" | "deaths", player: number | null) => Promise<HeatCell[]>} */
  heat: (of, player) => json("heat", { of, player }),
  /** @type {(from: number, breakpoints: Breakpoint[]) => Promise<Hit | null>} */
  hit: (from, breakpoints) => json("hit", { from }, breakpoints),
  /** @type {(order: Order) => Promise<null>} */
  order: (order) => json("order", {}, order),
};
