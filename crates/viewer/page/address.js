// Keeps the moment, the bot and the view in the address, so that a link shows what its sender saw.

/** @import { Session } from "./session.js" */

import { CAMERAS, TABS } from "./session.js";

/** @param {Session} session */
export function readAddress(session) {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d+(\.\d+)?$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  session.choose(number("bot") ?? session.player);
  session.camera = CAMERAS.find((camera) => camera === fields.get("camera")) ?? "overview";
  session.tab = TABS.find((tab) => tab === fields.get("tab")) ?? "actions";
  const layers = fields.get("layers");
  if (layers !== null) session.layers = new Set(layers.split(",").filter(Boolean));
  const seconds = number("t");
  if (seconds === null) return;
  const note = number("note");
  session.pause();
  session.seek(seconds / session.seconds(1), note === null ? null : Math.floor(note));
  const why = /^(\d{1,9})\.(\d{1,9})$/.exec(fields.get("why") ?? "");
  session.why = why && { tick: Number(why[1]), index: Number(why[2]) };
}

/** @param {Session} session */
export function writeAddress(session) {
  const { note, why } = session;
  const fields = [
    // A page that follows a live match keeps following it when it is reloaded.
    !(session.playing && session.atLiveEdge) && `t=${session.seconds(session.tick)}`,
    `bot=${session.player}`,
    note !== null && `note=${note}`,
    why && `why=${why.tick}.${why.index}`,
    session.camera !== "overview" && `camera=${session.camera}`,
    session.tab !== "actions" && `tab=${session.tab}`,
    `layers=${[...session.layers].join(",")}`,
  ];
  const hash = `#${fields.filter(Boolean).join("&")}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
