import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { folder, open, picture, record, scout, shows, start } from "./harness.js";

const program = readFileSync(scout, "utf8");
const lineOf = (text) => String(program.split("\n").findIndex((line) => line.includes(text)) + 1);
const arena = record("arena.replay", scout, "qsmodels");

async function marks(page, tone, text) {
  await shows(page, `#code [data-tone=${tone}] mark`, text);
  assert.equal(await page.locator(`#code [data-tone=${tone}] .gutter`).first().textContent(), lineOf(text));
}

test("an arena replay seeks, shows a mind, and follows a why to its source", async (t) => {
  const page = await open(t, ["view", arena], "#t=0.5");
  assert.ok((await picture(page)).drawn > 0.1);
  await shows(page, "#feed", "<img src=x onerror=alert(1)>");

  await page.locator("#pane .item", { hasText: "go_to" }).last().click();
  await marks(page, "running", "go_to(Item)");
  assert.deepEqual((await page.locator(".chain h2").allTextContents()).join(), "Action,Choice of a plan,Event,Choice of a plan,Event,Percept");
  await shows(page, ".option.failed", /Health > 1000 was false: .?\d+ > 1000/);
  await shows(page, ".option.chosen .bindings", "Item = ");
  await shows(page, ".evidence", "health(");
  await page.locator(".option.failed .place").click();
  await marks(page, "failed", "Health > 1000");
  assert.equal(await page.locator("#code mark").textContent(), "Health > 1000");

  await page.waitForURL(/why=/);
  await page.reload();
  await shows(page, ".chain", "+spawned");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Intentions" }).click();
  await shows(page, ".stack", "+!roam");
  await page.getByRole("button", { name: "Beliefs" }).click();
  await page.locator("#search").fill("MOTTO");
  await shows(page, "#pane", 'Held (1)motto("<img src=x onerror=alert(1)>")');
  assert.equal(await page.locator("#pane img, #feed img").count(), 0);

  const { width } = await page.locator("#track").boundingBox();
  await page.locator("#track").click({ position: { x: width / 2, y: 8 } });
  await shows(page, "#now", /^0:(29|30)/);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#now", "0:59.95");
  await page.waitForURL(/t=59\.95&bot=0/);
});

test("a planning bot shows its plan, and each camera and overlay changes the picture", async (t) => {
  const page = await open(t, ["view", arena], "#t=0.5&bot=1&tab=planner&layers=");
  await shows(page, "#pane", "Fluents");
  await page.locator("#pane .current").waitFor();
  assert.deepEqual(await page.locator("#tabs button:visible").allTextContents(), ["Actions", "Planner"]);
  await page.getByRole("button", { name: "Actions" }).click();
  await page.locator("#pane .is-planned").first().click();
  await shows(page, ".chain", /Step of the plan.*Plan from the solver.*hero_at/);

  const seen = new Set([(await picture(page)).digest]);
  await page.locator("#overlays summary").click();
  for (const name of ["Seen and believed", "Route", "Navigation graph", "Areas", "Positions", "Of all players", "Follow", "First person"]) {
    await page.getByRole("button", { name }).dispatchEvent("click");
    let digest;
    for (let tries = 0; seen.has((digest = (await picture(page)).digest)); tries++) assert.ok(tries < 10, `${name} changes nothing`);
    seen.add(digest);
  }
});

test("a replay stops at a breakpoint on a belief", async (t) => {
  const page = await open(t, ["view", arena], "#t=0.5&tab=beliefs");
  await page.locator("#search").fill("picked(");
  await page.getByRole("button", { name: "Break on it" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await shows(page, "#notice", "hit a breakpoint");
  await shows(page, "#pane .gained", "picked(");
});

test("a Quake replay shows the map's geometry and our bot's mind", async (t) => {
  const page = await open(t, ["view", record("quake.replay", "--world", "quake3", "--map", "aggressor", scout, "stock:dark:5")], "#t=20");
  assert.ok((await picture(page)).drawn > 0.1);
  await page.locator("#pane .item", { hasText: "go_to" }).first().click();
  await marks(page, "running", "go_to(Item)");
  await page.locator("#scores button", { hasText: "dark" }).click();
  await shows(page, "#pane", "not in the recording");
});

test("a match on a GameBots server is drawn as its navigation graph", async (t) => {
  const port = await start(t, ["serve", "--lockstep", "--port", "0", "--minutes", "0.2", "rookie"], /(?<=127\.0\.0\.1:)\d+(?=\D)/);
  const page = await open(t, ["view", record("graph.replay", "--world", `gamebots://127.0.0.1:${port}`, scout)], "#t=5");
  assert.ok((await picture(page)).drawn > 0.05);
  await shows(page, "#legend", "walk");
  await page.locator("#pane .item", { hasText: "go_to" }).first().locator("[data-hint]").waitFor();
});

test("a live match breaks on a line, steps, and reloads an edited bot", async (t) => {
  const file = join(folder, "live.asl");
  writeFileSync(file, program);
  const page = await open(t, ["play", "--watch", file, "rookie"]);
  await shows(page, "#state", "Live");

  const gutter = page.locator("#code .gutter").nth(lineOf("go_to(Item)") - 1);
  await gutter.click();
  await shows(page, "#notice", "hit a breakpoint");
  const isPaused = async () => (await (await fetch(new URL("api/status?from=0", page.url()))).json()).live.paused;
  for (let tries = 0; !(await isPaused()); tries++) assert.ok(tries < 600, await delay(100, "the match goes on"));
  await marks(page, "running", "go_to(Item)");
  await gutter.click();
  const stopped = await page.locator("#now").textContent();
  await page.getByRole("button", { name: "One tick forward" }).click();
  await page.locator("#now", { hasNotText: stopped }).waitFor();
  await page.getByRole("button", { name: "Step" }).click();
  await page.waitForURL(/note=/);
  await page.locator("#state").click();

  writeFileSync(file, `${program}+!broken <- go_to(.\n`);
  await shows(page, "#notice", /old program keeps playing[^]*live\.asl:20/);
  const broken = await page.locator("#now").textContent();
  await page.locator("#now", { hasNotText: broken }).waitFor();

  writeFileSync(file, `${program}!greet.\n+!greet <- say("new and improved").\n`);
  await shows(page, "#code", "new and improved");
  await shows(page, "#feed", "new and improved");
  await page.locator("#notice").waitFor({ state: "hidden" });
});
