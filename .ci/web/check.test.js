// Checks the dice of real reports on the site's page, at a phone's size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Club, openOnPhone } from "./support.js";

/** Plays on to the next turn with bots, drawn games and a word. */
function playTurn(club) {
  const { turn } = club.position();
  for (let round = 0; club.position().turn === turn; round++) {
    assert.ok(round < 40, "the turn does not end");
    club.run(club.position().witness ? "word Plum Jam" : "settle all --draw");
    club.does("step --defaults");
  }
}

async function openCheck(t, club) {
  club.does("publish --out site");
  const page = await openOnPhone(t, club.file("site/check.html"));
  const verdict = async (earlier, later) => {
    await page.getByLabel("The earlier report").fill(earlier);
    await page.getByLabel("The finished turn's report").fill(later);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 375));
    return page.getByRole("status").innerText();
  };
  return { page, verdict };
}

for (const rules of ["nordland", "greyhawk", "badlands", "planetary", "vogen"]) {
  test(`${rules}: honest reports check out, and forged ones do not`, async (t) => {
    const club = Club.withDemo(rules);
    club.does("overrule option dice witnessed --reason trust");
    for (const faction of Object.keys(club.position().factions)) club.run(`absent ${faction} --bot`);
    playTurn(club);
    playTurn(club);
    const earlier = club.does("report --last");
    playTurn(club);
    const later = club.does("report --last --format discord");
    const { page, verdict } = await openCheck(t, club);

    const [, hash] = [...later.matchAll(/closed (\w{32});/g)].at(-1);
    assert.match(await verdict("", ""), new RegExp(`checks out[^]*${hash}[^]*plumjam`));
    assert.match(await verdict(earlier, later.replace(/^/gm, "> ")), /checks out/);
    assert.match(await verdict(earlier, later.replace("* order ", "* order <b>")), /orders do not fit/);
    assert.match(await verdict(earlier.replaceAll("word plumjam", "word honey"), later), /not the same/);
    assert.match(await verdict(earlier, later.replace(/ key \w/, " key x")), /not the one that was promised/);
    assert.match(await verdict(earlier, later.replace(/\* end \w+;/, "")), /some are missing/);
    assert.match(await verdict(later, later), /makes no promise/);
    assert.match(await verdict("", "hello"), /Nothing to check yet/);
    if (/\* D\d+:/.test(later)) {
      assert.match(await verdict(earlier, later.replace(/(\* D\d+: [^(]+\()/, "$19")), /but the key gives/);
    }

    await verdict("", "");
    for (const turn of (await page.locator("option").allInnerTexts()).slice(0, -1)) {
      await page.getByLabel("The turn").selectOption(turn);
      assert.match(await page.getByRole("status").innerText(), new RegExp(`^${turn} checks out`));
    }
  });
}
