// Loads the match and runs the page: on each animation frame, every view catches up with the session.

import { readAddress, writeAddress } from "./address.js";
import { api } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { Hud } from "./hud.js";
import { bindKeys } from "./keys.js";
import { MindPanel } from "./mind/panel.js";
import { Stage } from "./scene/stage.js";
import { Session } from "./session.js";
import { Timeline } from "./timeline.js";

/** Browsers refuse to change the address much more often. */
const ADDRESS_MILLIS = 350;

/** A server starts its match only when its clients have come. */
async function awaitMatch() {
  for (;;) {
    const match = await api.match();
    if (match) return match;
    Object.assign(fill(byId("notice"), el("p", "", "Waiting for the match to begin")), { hidden: false, className: "glass" });
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

async function start() {
  const match = await awaitMatch();
  const [status, mesh] = await Promise.all([api.status(0), api.mesh()]);
  const session = new Session(match, status);
  let address = location.hash;
  readAddress(session);
  bindKeys(session);
  const views = [new Hud(session), new Timeline(session), new MindPanel(session), ...Stage.open(session, mesh)];

  let before = performance.now();
  let addressed = 0;
  /** @param {number} now */
  const animate = (now) => {
    if (location.hash !== address) readAddress(session);
    else if (now - addressed > ADDRESS_MILLIS) {
      writeAddress(session);
      addressed = now;
    }
    address = location.hash;
    session.advance(Math.max(0, Math.min(now - before, 250)));
    before = now;
    for (const view of views) view.update();
    document.body.ariaBusy = String(!session.settled);
    requestAnimationFrame(animate);
  };
  animate(before);
}

start().catch((/** @type {Error} */ error) => {
  Object.assign(fill(byId("notice"), el("p", "", error.message)), { hidden: false, className: "glass bad" });
  throw error;
});
