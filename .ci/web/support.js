// The program and a phone-sized Chromium, for the tests of the pages.
// Run `cargo build` first. CHROMIUM names the browser, if it is not `chromium` on PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/wartable");
const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
assert.ok(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "wartable-"));
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** A campaign in a folder of its own. */
export class Club {
  folder = fs.mkdtempSync(path.join(scratch, "club-"));

  static withDemo(rules) {
    const club = new Club();
    fs.copyFileSync(path.join(PROJECT, `saves/${rules}-demo.toml`), club.file("campaign.toml"));
    return club;
  }

  static withSetup(text) {
    const club = new Club();
    fs.writeFileSync(club.file("setup.toml"), `seed = 1\n${text}`);
    club.does("new --setup setup.toml");
    return club;
  }

  static withExample(rules) {
    const setup = fs.readFileSync(path.join(PROJECT, `saves/${rules}-setup.toml`), "utf8");
    return Club.withSetup(setup.replace(/^seed.*/m, ""));
  }

  file(name) {
    return path.join(this.folder, name);
  }

  run(line, input = "") {
    const [task, ...rest] = line.split(" ");
    const ran = spawnSync(PROGRAM, [task, "campaign.toml", ...rest], { cwd: this.folder, input, encoding: "utf8" });
    return { status: ran.status, said: ran.stdout + ran.stderr };
  }

  /** A step that waits has done its part too. */
  does(line, input) {
    const { status, said } = this.run(line, input);
    assert.ok(status === 0 || status === 3, `${line}: ${said}`);
    return said;
  }

  position() {
    return JSON.parse(this.does("show --json"));
  }

  /** Gives a message, and returns the commands that it added to the history. */
  reads(message) {
    const unwrapped = () => this.does("log --commands").replace(/\n {10,}/g, " ");
    const commands = () => unwrapped().match(/\b(order|answer) .*/g) ?? [];
    const before = commands().length;
    this.does("order", message);
    return commands().slice(before);
  }

  publish() {
    this.does("publish --out site");
    return this.file("site/orders.html");
  }
}

/** The test fails if the page has an error or loads anything. */
export async function openOnPhone(t, file, options = {}) {
  const context = await browser.newContext({ ...PHONE, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}
