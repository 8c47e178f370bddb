// What the server sends. The Rust types of the same names define it.

export type Point = [number, number, number];
export type Color = [number, number, number];

/** A range of bytes in one of a bot's source files. */
export interface Span {
  file: number;
  start: number;
  end: number;
}

/** The place of a note: its tick, and its position among the bot's notes of that tick. */
export interface NoteId {
  tick: number;
  index: number;
}

export interface MeshPart {
  mover: number | null;
  triangles: [first: number, count: number];
  edges: [first: number, count: number];
}

export interface Match {
  world: string;
  map: string;
  mode: string;
  seed: string;
  tick_millis: number;
  items: { kind: string; name: string; atom: string; at: Point }[];
  graph: { points: Point[]; links: { from: number; to: number; kind: string }[] };
  has_geometry: boolean;
  bounds: [Point, Point];
  /** The heights of the lowest and the highest floor. */
  floors: [number, number];
  parts: MeshPart[];
}

export interface Player {
  name: string;
  /** The name in bots' beliefs. */
  atom: string;
  team: number | null;
  has_mind: boolean;
}

export interface Mark {
  tick: number;
  kind: "kill" | "failure" | "plan" | "chat" | "flag" | "reload";
  player: number;
  /** The killer, for a kill. */
  other: number | null;
  text: string;
}

export interface Breakpoint {
  player: number;
  on: { line: { path: string; line: number } } | { belief: string };
}

export interface Hit {
  player: number;
  at: NoteId;
}

export interface Live {
  paused: boolean;
  speed: number;
  breakpoints: Breakpoint[];
  hit: Hit | null;
  reload_errors: { player: number; text: string }[];
}

export interface Status {
  /** With `--watch`, the number of the match: a server may go on to another. */
  watched: number | null;
  ticks: number;
  complete: boolean;
  players: Player[];
  marks: Mark[];
  live: Live | null;
}

export type Order =
  | "pause"
  | "resume"
  | "step"
  | { speed: number }
  | { breakpoints: Breakpoint[] };

export interface Body {
  present: boolean;
  alive: boolean;
  crouched: boolean;
  at: Point;
  /** In 65536ths of a turn. */
  yaw: number;
  pitch: number;
  health: number;
  armor: number;
  ammo: number;
  score: number;
  kills: number;
  deaths: number;
  weapon: string;
}

export interface Frame {
  bodies: Body[];
  projectiles: { id: number; owner: number | null; at: Point }[];
  blasts: { at: Point; radius: number }[];
  loose_items: { kind: string; at: Point }[];
  shots: { owner: number; from: Point; to: Point }[];
  /** For each item: 0 if it is there, otherwise the tick of its return, or -1 if that is unknown. */
  items: number[];
  movers: Point[];
  flags: { team: number; at: Point }[];
  team_scores: number[];
}

export interface Source {
  path: string;
  text: string;
  is_asp: boolean;
}

export interface Area {
  name: string;
  points: number[];
}

export type Bindings = [name: string, value: string][];

export interface Belief {
  text: string;
  since: NoteId | null;
}

export interface Intention {
  id: number;
  state: string;
  /** Outermost goal first. */
  frames: { trigger: string; span: Span | null; bindings: Bindings; choice: NoteId | null }[];
}

export interface Planning {
  state: string;
  goal: string;
  fluents: string[];
  steps: string[];
  current: number | null;
  rules: string[];
  last_drop: string | null;
  plan: NoteId | null;
}

export interface Picture {
  skill: string;
  /** `last_known` is null while the player is in sight. */
  players: { player: number; last_known: Point | null }[];
  /** The items that the bot sees or takes to be gone. It takes all others to be there. */
  items: { item: number; seen: boolean; there: boolean }[];
  route: Point[];
  guesses: { at: Point; percent: number }[];
}

/** One note, ready to show. */
export interface Entry {
  at: NoteId;
  kind: "action" | "step" | "choice" | "event" | "percept" | "belief" | "message" | "failure" | "print" | "plan" | "planned" | "dropped" | "reflex" | "skipped";
  text: string;
  span: Span | null;
  outcome: { ok: boolean; text: string } | null;
  /** How often in a row it came to pass. */
  times: number;
}

export interface Mind {
  player: number;
  tick: number;
  /** The numbers of the files that make up the running program. */
  files: number[];
  beliefs: Belief[];
  lost: Belief[];
  pending: string[];
  intentions: Intention[];
  actions: Entry[];
  events: Entry[];
  running: Span | null;
  planning: Planning | null;
  picture: Picture;
  areas: Area[];
}

export interface Link extends Entry {
  rejected: { plan: Span; condition: Span | null; value: string; rules: Span[] }[];
  bindings: Bindings;
  evidence: Belief[];
  facts: string[];
  steps: string[];
  /** The turns of a loop of goals that are left out behind this link. */
  folded: { turns: number; last: NoteId } | null;
}

export interface Why {
  links: Link[];
  earlier: NoteId | null;
}

export type HeatCell = [x: number, y: number, z: number, count: number];
