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

/** Starts a command that serves the page, and opens that. The test fails on any error in the console. */
export async function open(test, words, hash = "") {
  const fraglog = spawn(process.env.FRAGLOG, [...words, "--no-browser"]);
  const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
  const errors = [];
  test.after(async () => {
    await page.close();
    fraglog.kill();
    assert.deepEqual(errors, []);
  });
  const url = await new Promise((resolve, reject) => {
    let said = "";
    for (const stream of [fraglog.stdout, fraglog.stderr]) {
      stream.on("data", (text) => (said += text).match(/http:\S+(?=\s)/)?.forEach(resolve));
    }
    fraglog.on("close", () => reject(new Error(said)));
  });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => (message.type() === "error" || /WebGL:|GL_INVALID/.test(message.text())) && errors.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || errors.push(`asked for ${request.url()}`));
  await page.goto(url + hash);
  await page.locator("#scores button").first().waitFor();
  return page;
}

/** Waits for an element with this text. */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** The share of the 3D view's pixels that are clearly lighter than its background, and a digest of them all. */
export async function picture(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.locator("body[aria-busy=false]").waitFor();
  const png = await page.locator("#world").screenshot({ style: "#stage > :not(#world), #mind { visibility: hidden }" });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const lit = data.filter((value, index) => index % 4 === 2 && value > 70).length / (data.length / 4);
    return { lit, digest: data.reduce((sum, value) => (sum * 31 + value) | 0, 0) };
  }, png.toString("base64"));
}
