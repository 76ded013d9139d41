// Taps out orders on a phone-sized page in Chromium, and gives the message to the program.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Club, openOnPhone, scratch } from "./support.js";

/** Opens a file on a phone. The test fails if the page has an error, loads anything, or does not fit. */
async function open(t, file, options = {}) {
  const page = await openOnPhone(t, file, options);
  const assertFits = async () => {
    const misfits = await page.locator("#pad button, #pad a, #pad input").evaluateAll((controls) =>
      controls.flatMap((control) => {
        const { width, height, right } = control.getBoundingClientRect();
        return width > 0 && (width < 44 || height < 44 || right > 375) ? [control.textContent] : [];
      }),
    );
    assert.deepEqual(misfits, []);
  };
  const tap = async (...labels) => {
    for (const label of labels) {
      const button = page.locator("button:visible").filter({ hasText: new RegExp(`^${label}`) });
      await button.first().tap();
      await assertFits();
    }
  };
  /** Taps where the map itself has written a section's name. */
  const tapMap = async (...names) => {
    for (const name of names) {
      const label = page.locator("#pad svg text").getByText(name, { exact: true }).first();
      await label.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await label.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await assertFits();
    }
  };
  const enter = async (text) => {
    await page.locator("#pad label input").fill(text);
    await tap("OK");
  };
  const message = async () => {
    await tap("Write the message");
    return page.getByLabel("The message").inputValue();
  };
  return { page, tap, tapMap, enter, message, panel: () => page.locator(".panel").innerText() };
}

test("Nordland: banners on the map and in the list, with their odds", async (t) => {
  const club = Club.withDemo("nordland");
  const { page, tap, tapMap, message, panel } = await open(t, club.publish(), { permissions: ["clipboard-read"] });
  await tap("Blue");
  await tapMap("Osterloh", "Hexenring");
  assert.match(await panel(), /Move 28 Hexenring\s+100%.*Raze and move 28 Hexenring\s+\d+%/s);
  await tap("Raze and move", "Blue 3", "Hold", "Blue 3", "Move", "41", "Blue 4", "Fortify", "Blue 1", "Hold");
  await page.getByLabel("Remove hold").tap();
  const text = await message();
  await tap("Copy");
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
  const mail = new URL(await page.getByRole("link", { name: "Mail" }).getAttribute("href"));
  assert.equal(mail.searchParams.get("body"), text.replaceAll("\n", "\r\n"));
  assert.deepEqual(club.reads(text), ["order blue-2 raze and move 28", "order blue-3 move 41", "order blue-4 fortify"]);
});

test("Badlands: marches of several steps", async (t) => {
  const club = Club.withDemo("badlands");
  const { tap, tapMap, message } = await open(t, club.publish());
  await tap("Red");
  await tapMap("Scorchmark", "Blackbriar", "Ashen Lea", "Coldspring");
  await tap("Red 2", "March", "34", "Back", "43", "Stop here");
  const read = club.reads(await message());
  assert.deepEqual(read, ["order red-1 march 33 24 16", "order red-2 march 43"]);
});

test("Badlands: names that are typed arrive as they are", async (t) => {
  const club = Club.withExample("badlands");
  for (let questions = {}; !questions["relations/blue"]; questions = club.position().questions) {
    const answers = Object.entries(questions).map(([label, question]) => `${label}: ${question.default}`);
    club.does(answers.length > 0 ? "order" : "step", answers.join("\n"));
  }
  const { tap, enter, message, page } = await open(t, club.publish());
  await tap("Blue");
  await page.locator(".task button").tap();
  await enter(String.raw`"No. #1" <s>a\b &amp; *c*`);
  await enter("Old Guard, Wolves");
  await tap("Red", "No more allies", "No more enemies");
  const answer = String.raw`answer relations/blue """No. #1"" <s>a\b &amp; *c*" "Old Guard, Wolves" red`;
  assert.deepEqual(club.reads(await message()), [answer]);
});

test("Greyhawk: amounts that share a territory", async (t) => {
  const club = Club.withDemo("greyhawk");
  const { page, tap, tapMap, enter, message, panel } = await open(t, club.publish());
  await tap("Red", "Give an order", "Hold");
  await tapMap("Thistledown");
  await tap("Move");
  await tapMap("Larkfield");
  await enter("5000");
  assert.match(await panel(), /From 0 to 1135/);
  await enter("300");
  await tap("Add another", "Invade", "11", "5 ");
  assert.match(await panel(), /other orders take 300 from 11/);
  assert.equal(await page.locator("#pad label input").inputValue(), "835");
  await tap("OK");
  const read = club.reads(await message());
  assert.deepEqual(read, ["order red hold", "order red move 11 17 300", "order red invade 11 5 835"]);
});

test("Greyhawk: a draft asks for the points of each territory by its name", async (t) => {
  const club = Club.withExample("greyhawk");
  club.does("step");
  const [[label, { faction }]] = Object.entries(club.position().questions);
  const { page, tap, enter, message, panel } = await open(t, club.publish());
  await tap(club.position().factions[faction].name);
  await page.locator(".task button").tap();
  await tap("5 ", "11 ", "17 ");
  await enter("1200");
  assert.match(await page.locator("#pad label").innerText(), /\b11\b/);
  assert.match(await panel(), /limits depend on/);
  await enter("900");
  assert.deepEqual(club.reads(await message()), [`answer ${label} 5 11 17 1200 900`]);
});

test("Vogen: a go, for the player whose go it is", async (t) => {
  const club = Club.withDemo("vogen");
  const { tap, tapMap, message, panel } = await open(t, club.publish());
  await tap("Blue");
  assert.match(await panel(), /It is the go of Red/);
  await tap("Factions", "Red");
  await tapMap("Flak Hill");
  assert.deepEqual(club.reads(await message()), ["answer go/red place 5"]);
});

test("Planetary Empires: an army's go", async (t) => {
  const club = Club.withDemo("planetary");
  ["result 11 --draw", "result 12 --draw", "step --to move --defaults", "step"].forEach((line) => club.does(line));
  const { tap, tapMap, message } = await open(t, club.publish());
  await tap("Red");
  await tapMap("Greyshore");
  await tap("Move R4");
  assert.deepEqual(club.reads(await message()), ["answer go/red move red-4"]);
});

const SKIRMISH = `
name = "</title></script><!-- @everyone"
rules = "nordland"
map = "map.toml"
faction = [
  { name = "</script><img src=x onerror=alert(1)>", hq = 1, banners = [1] },
  { name = "Blue", hq = 4, banners = [4] },
]`;
const SKIRMISH_MAP = `
name = "Vale"
section = [
  { id = 1, borders = [2] },
  { id = 2, name = "<!--<script>&amp;'", borders = [3] },
  { id = 3, borders = [4] },
  { id = 4 },
]`;

function skirmish() {
  fs.writeFileSync(path.join(scratch, "map.toml"), SKIRMISH_MAP);
  return Club.withSetup(SKIRMISH.replace("map.toml", "../map.toml"));
}

test("names stay text", async (t) => {
  const club = skirmish();
  const { page, tap, message, panel } = await open(t, club.publish());
  await tap("<.script><img src=x", "<.script><img", "Move");
  assert.ok((await panel()).includes("2 <!--<script>&amp;'"));
  assert.equal(await page.locator("img").count(), 0);
  await tap("2 ");
  const text = await message();
  assert.doesNotMatch(text, /[<@]/);
  assert.deepEqual(club.reads(text), ["order script-img-src-x-onerror-alert-1-1 move 2"]);
});

test("orders survive a reload, and are gone and refused in the next turn", async (t) => {
  const club = skirmish();
  const { page, tap, message, panel } = await open(t, club.publish());
  await tap("Blue", "Blue 1", "Fortify", "Blue 1", "Move");
  await page.reload();
  assert.match(await panel(), /The target/);
  await tap("Cancel");
  const text = await message();
  assert.match(text, /blue-1 fortify/);

  club.does("step --to orders --defaults");
  const { status, said } = club.run("order", text);
  assert.equal(status, 1);
  assert.match(said.replace(/\s+/g, " "), /order page for turn 1, and the campaign is in turn 2/);
  club.publish();
  await page.reload();
  assert.match(await panel(), /Blue 1/);
  assert.doesNotMatch(await panel(), /fortify/);
});

test("Conquest: a pick, a challenge, a result and a whole go", async (t) => {
  const club = Club.withSetup(`name = "Harvest"
    rules = "conquest"
    map = "conquest"
    options = { starting_sections = 3 }
    faction = [{ name = "Ann", sections = [1, 2] }, { name = "Bob", sections = [4, 5, 13, 15] }]`);
  club.does("step");
  const draft = await open(t, club.publish());
  await draft.tap("Ann");
  await draft.tapMap("Dovebourne");
  assert.deepEqual(club.reads(await draft.message()), ["answer draft/ann 3"]);

  club.does("step --to games");
  const games = await open(t, club.publish());
  await games.tap("Ann", "Arrange a game", "Challenge", "Bob", "Report a win", "Bob", "Solid win");
  assert.match(club.does("order", await games.message()), /Ann challenges Bob.*Ann beat Bob \(solid win\)/s);

  club.does("step");
  const { page, tap, tapMap, message, panel } = await open(t, club.publish());
  await tap("Ann");
  await tapMap("Queenlea");
  await tap("Add another", "Build", "City", "12");
  assert.match(await panel(), /1 credit left/);
  await tap("Add another");
  assert.doesNotMatch(await panel(), /Claim/);
  await tap("Done");
  await page.getByLabel("Remove done").tap();
  await tap("Add another", "Build", "Mine", "2");
  assert.deepEqual(
    club.reads(await message()),
    ["claim 12", 'build "city" 12', 'build "mine" 2'].map((words) => `answer spoils/ann ${words}`),
  );
});

test("a keyboard is enough", async (t) => {
  const club = skirmish();
  const { page } = await open(t, club.publish(), { isMobile: false, hasTouch: false });
  const keys = "Tab Tab Enter  Enter  ArrowDown ArrowDown Escape  Enter ArrowDown Enter  Tab Enter  Tab Tab Tab Tab Enter";
  for (const key of keys.split(/ +/)) await page.keyboard.press(key);
  assert.deepEqual(club.reads(await page.getByLabel("The message").inputValue()), ["order blue-1 move 3"]);
});

test("a briefing has the page, with the orders that its faction has given", async (t) => {
  const club = Club.withDemo("badlands");
  club.does("report --for red --out red.html");
  const { page, tap, message, panel } = await open(t, club.file("red.html"));
  await tap("Give your orders");
  assert.match(await panel(), /the organizer has: march 50 56 61/);
  await tap("Red 1", "Hold");
  assert.deepEqual(club.reads(await message()), ["order red-1 hold"]);
  await tap("Briefing");
  assert.ok(await page.locator("figure svg").isVisible());
});

test("without scripts it has the plain order form", async (t) => {
  const club = skirmish();
  const { page } = await open(t, club.publish(), { javaScriptEnabled: false });
  const form = await page.locator("pre:visible").last().innerText();
  assert.deepEqual(club.reads(form.replace("):", "): fortify")), ["order blue-1 fortify"]);
});
