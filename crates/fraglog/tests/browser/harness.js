// Runs the binary that FRAGLOG names, and opens its page in the Chromium on PATH or in CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "fraglog é "));
export const scout = join(folder, "scout.asl");
copyFileSync(new URL("scout.asl", import.meta.url), scout);

const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium",
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--enable-unsafe-swiftshader",
  ],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function record(name, ...words) {
  const file = join(folder, name);
  execFileSync(process.env.FRAGLOG, ["play", "--minutes", "1", "--record", file, ...words]);
  return file;
}

/** Starts a command that runs until the test ends, and waits until it says something like `pattern`. */
export function start(test, words, pattern) {
  const fraglog = spawn(process.env.FRAGLOG, words);
  test.after(() => fraglog.kill());
  return new Promise((resolve, reject) => {
    let said = "";
    for (const stream of [fraglog.stdout, fraglog.stderr]) stream.on("data", (text) => (said += text).match(pattern)?.forEach(resolve));
    fraglog.on("close", () => reject(new Error(said)));
  });
}

/** Starts a command that serves the page, and opens that. The test fails on any error in the console. */
export async function open(test, words, hash = "") {
  const page = await browser.newPage({ viewport: { width: 880, height: 600 } });
  const errors = [];
  // The page goes before its server, whose loss it would report.
  test.after(() => page.close());
  const url = await start(test, [...words, "--no-browser"], /http:\S+(?=\s)/);
  test.after(() => assert.deepEqual([...new Set(errors)], []));
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => (message.type() === "error" || /WebGL:|GL_INVALID/.test(message.text())) && errors.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || errors.push(`asked for ${request.url()}`));
  await page.addInitScript(keepPictures);
  await page.goto(url + hash);
  await page.locator("#scores button").first().waitFor();
  return page;
}

/** Waits for an element with this text. */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** The share of the 3D view on which something is drawn, and a digest of it all. */
export function picture(page) {
  return page.evaluate(async () => {
    do await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    while (document.body.ariaBusy !== "false");
    const world = document.getElementById("world");
    const context = new OffscreenCanvas(world.width, world.height).getContext("2d", { willReadFrequently: true });
    context.drawImage(world, 0, 0);
    const pixels = new Int32Array(context.getImageData(0, 0, world.width, world.height).data.buffer);
    return { drawn: pixels.filter(Boolean).length / pixels.length, digest: pixels.reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0) };
  });
}

/** Runs in the page: keeps each picture readable, and spares the software renderer its multisampling. */
function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind) {
    return getContext.call(this, kind, { preserveDrawingBuffer: true, antialias: false });
  };
}
