// Checks a finished turn's dice lines, as `wartable verify` does. docs/reports.md has the formula.

/** @typedef {{ label: string, sides: number, isSecret: boolean, thrown: number[], rolled: number[], afterWord: boolean }} Roll */
/** @typedef {{ turn: number, hash: string, word?: string, orders: string[] }} Closing */
/**
 * @typedef {object} Proof
 * @property {string} campaign
 * @property {number} turn
 * @property {Map<number, string>} hashes
 * @property {Roll[]} rolls
 * @property {string} [key]
 * @property {string} [secretKey]
 * @property {string} [salt]
 * @property {Closing} [earlier]
 * @property {Closing} [closing]
 * @property {string} [sum]
 */

const OPENING = "wartabledice:campaign";
const LONGEST = 1 << 20;
const POSTED_DIGITS = 32;
const MOST_FAULTS = 20;

// Browsers keep their own SHA-256 from pages that come over plain http, as many clubs' do.
const NUMBERS = Array.from({ length: 310 }, (_, index) => index + 2);
const PRIMES = NUMBERS.filter((number) => NUMBERS.every((factor) => factor >= number || number % factor !== 0));
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotated = (/** @type {number} */ word, /** @type {number} */ bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text */
function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => view.getInt32(block + 4 * index));
    for (let index = 16; index < 64; index++) {
      const far = words[index - 15];
      const near = words[index - 2];
      const low = rotated(far, 7) ^ rotated(far, 18) ^ (far >>> 3);
      const high = rotated(near, 17) ^ rotated(near, 19) ^ (near >>> 10);
      words.push((words[index - 16] + low + words[index - 7] + high) | 0);
    }
    const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, index) => {
      const first = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[index] + word;
      const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, state);
    state = state.map((word, index) => (word + mixed[index]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

const squeezed = (/** @type {string} */ text) => text.replace(/[\s>]/g, "");

/**
 * The last dice lines in `text`, however they were wrapped or quoted.
 * @param {string} text
 * @returns {Proof | undefined}
 */
function findProof(text) {
  const start = squeezed(text).lastIndexOf(OPENING);
  // The orders keep their spaces, to be shown.
  const statements = ("*" + fromSqueezed(text, start).slice(0, LONGEST)).match(/\*[^*;]*;/g) ?? [];
  const [opening = "", ...rest] = statements.map((each) => each.slice(1, -1).replace(/[\s>]+/g, " ").trim());
  const head = squeezed(opening).match(/^wartabledice:campaign(\w+),turn(\d+)$/);
  if (start < 0 || !head) return undefined;
  /** @type {Proof} */
  const proof = { campaign: head[1], turn: Number(head[2]), hashes: new Map(), rolls: [] };
  for (const statement of rest) {
    if (proof.sum === undefined) read(proof, statement);
  }
  return proof;
}

/**
 * `text` from the character that stands at `start` once it is squeezed.
 * @param {string} text
 * @param {number} start
 */
function fromSqueezed(text, start) {
  let index = 0;
  for (let kept = 0; kept < start; index++) kept += squeezed(text[index]).length;
  return text.slice(index);
}

/**
 * @param {Proof} proof
 * @param {string} statement
 */
function read(proof, statement) {
  const text = squeezed(statement);
  const [, die, packed] = text.match(/^((?:secret)?D\d+):(.*\))$/) ?? [];
  const single = text.match(/^([^(]+)\(((?:secret)?D\d+)\):(.*)$/);
  const [, turn, name, value] = text.match(/^(?:turn(\d+))?(hash|key|secretkey|closed|word|salt|order|\.\.\.|end)(.*)$/) ?? [];
  const which = Number(turn) === proof.turn ? "closing" : "earlier";
  const closing = proof[which];
  const orders = proof.closing?.orders ?? [];
  if (packed) {
    for (const [, label, faces] of packed.matchAll(/([^()]+)\(([^)]*)\)/g)) addRoll(proof, label, die, faces);
  } else if (single) {
    addRoll(proof, single[1], single[2], single[3]);
  } else if (name === "hash") {
    proof.hashes.set(Number(turn), value);
  } else if (name === "key" && which === "closing") {
    proof.key = value;
    if (!proof.hashes.has(proof.turn)) proof.hashes.set(proof.turn, sha256(value));
  } else if (name === "secretkey") {
    proof.secretKey = value;
  } else if (name === "closed") {
    proof[which] = { turn: Number(turn), hash: value, orders: [] };
  } else if (name === "word" && closing) {
    closing.word = value;
  } else if (name === "salt") {
    proof.salt = value;
  } else if (name === "order") {
    orders.push(statement.slice(name.length).trim());
  } else if (name === "..." && orders.length > 0) {
    orders[orders.length - 1] += statement.slice(name.length);
  } else if (name === "end") {
    proof.sum = value;
  }
}

/**
 * @param {Proof} proof
 * @param {string} label As it is written, with `%` for what is not plain.
 * @param {string} die
 * @param {string} faces
 */
function addRoll(proof, label, die, faces) {
  const [rolled, thrown = []] = faces.split("byhand").reverse().map((list) => (list.match(/\d+/g) ?? []).map(Number));
  const sides = Number(die.replace(/\D/g, ""));
  const afterWord = proof.closing?.word !== undefined;
  proof.rolls.push({ label, sides, isSecret: die.startsWith("secret"), thrown, rolled, afterWord });
}

/** @param {Closing | undefined} closing */
function closingStatements(closing) {
  if (!closing) return [];
  const word = closing.word === undefined ? [] : [`turn ${closing.turn} word ${closing.word}`];
  return [`turn ${closing.turn} closed ${closing.hash}`, ...word];
}

/** @param {Roll} roll */
function rollStatement({ label, sides, isSecret, thrown, rolled }) {
  const faces = [thrown.length > 0 && `${thrown.join(", ")} by hand`, rolled.join(", ")].filter(Boolean);
  return `${label} (${isSecret ? "secret " : ""}D${sides}): ${faces.join(", then ")}`;
}

/**
 * Whether the check sum fits, so that nothing was lost in copying.
 * @param {Proof} proof
 */
function isWhole(proof) {
  const { turn, key, secretKey, salt, closing, rolls } = proof;
  const hashes = (/** @type {boolean} */ later) =>
    [...proof.hashes].filter(([of]) => of > turn === later).map(([of, hash]) => `turn ${of} hash ${hash}`);
  const statements = [
    `wartable dice: campaign ${proof.campaign}, turn ${turn}`,
    ...hashes(false),
    key && `turn ${turn} key ${key}`,
    secretKey && `secret key ${secretKey}`,
    ...closingStatements(proof.earlier),
    ...rolls.filter((roll) => !roll.afterWord).map(rollStatement),
    ...closingStatements(closing),
    salt && `salt ${salt}`,
    ...(closing?.orders ?? []).map((order) => `order ${squeezed(order)}`),
    ...rolls.filter((roll) => roll.afterWord).map(rollStatement),
    ...hashes(true),
  ];
  return proof.sum === sha256(statements.filter(Boolean).join(";")).slice(0, 8);
}

/** @param {string} label */
function decoded(label) {
  try {
    return decodeURIComponent(label);
  } catch {
    return label;
  }
}

/**
 * @param {Proof} proof
 * @param {Roll} roll
 */
function rollFaults(proof, roll) {
  const label = decoded(roll.label);
  const plain = roll.isSecret ? proof.secretKey : proof.key;
  const closing = roll.afterWord ? proof.closing : proof.earlier;
  const key = closing?.word === undefined ? plain : sha256(`${plain} ${closing.hash} ${closing.word}`);
  return roll.rolled.flatMap((shown, index) => {
    const number = roll.thrown.length + index + 1;
    const due = Number(BigInt(`0x${sha256(`${key} ${label} ${number}`).slice(0, 16)}`) % BigInt(roll.sides || 1)) + 1;
    return due === shown ? [] : [`Die ${number} of ${label} shows ${shown}, but the key gives ${due}.`];
  });
}

/**
 * Whether every hash and word that `first` showed still stands in `second`.
 * @param {Proof} first
 * @param {Proof} second
 */
function keepsWords(first, second) {
  const text = (/** @type {Closing | undefined} */ closing) => closingStatements(closing).join(";") + ";";
  if (first.turn !== second.turn) return text(first.closing ?? first.earlier) === text(second.earlier);
  return text(first.earlier) === text(second.earlier) && (!first.closing || text(second.closing).startsWith(text(first.closing)));
}

/**
 * @param {Proof} first
 * @param {Proof} second
 */
function faultsOf(first, second) {
  const { turn, key, closing } = second;
  if (first.campaign !== second.campaign) return ["These are reports of different campaigns."];
  if (key === undefined) return [`The later report shows no key, since turn ${turn} was not finished then.`];
  if (!first.hashes.has(turn) || (first.turn === turn && first.key !== undefined)) {
    return [`The earlier report makes no promise for turn ${turn}. Use one from before that turn's end.`];
  }
  const orders = squeezed([second.salt, ...(closing?.orders ?? [])].join(";"));
  const faults = [];
  if (sha256(key) !== first.hashes.get(turn)) faults.push(`The key of turn ${turn} is not the one that was promised.`);
  if (!keepsWords(first, second)) faults.push("The orders' hash or the word is not the same in the two reports.");
  if (closing && sha256(orders).slice(0, POSTED_DIGITS) !== closing.hash) {
    faults.push("The orders do not fit the hash that closed them.");
  }
  faults.push(...second.rolls.flatMap((roll) => rollFaults(second, roll)));
  if (faults.length === 0 && ![first, second].every(isWhole)) {
    faults.push("The dice lines were changed, or some are missing. Copy them whole, down to * end.");
  }
  return faults.slice(0, MOST_FAULTS);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * What was checked, and what only the reader can.
 * @param {Proof} proof
 */
function account({ turn, key = "", closing, rolls }) {
  const dice = rolls.filter((roll) => !roll.isSecret).flatMap((roll) => roll.rolled).length;
  const kinds = new Set(rolls.filter((roll) => !roll.afterWord).map((roll) => decoded(roll.label).split("/")[0]));
  const byHand = rolls.filter((roll) => roll.thrown.length > 0).map((roll) => `${decoded(roll.label)}: ${roll.thrown.join(", ")}`);
  const facts = [
    ["The key's hash, posted before the turn", sha256(key)],
    ["The orders' hash, posted before the word", closing?.hash],
    ["The witness's word", closing?.word],
    ["The orders: is yours as you gave it?", closing?.orders.join("\n")],
    ["Rolled before the word", closing && [...kinds].join(", ")],
    ["Entered by hand, which no key can vouch for", byHand.join("\n")],
  ];
  const witnessed = closing?.word === undefined ? "No witness gave a word in this turn." : "The orders fit their hash.";
  return [
    element("h3", `Turn ${turn} checks out`),
    element("p", `The key fits its hash, and every die that the program rolled (${dice}) follows from it. ${witnessed}`),
    element("p", "Now compare these with the club's chat:"),
    element("dl", ...facts.flatMap(([name = "", value]) => (value ? [element("dt", name), element("dd", value)] : []))),
  ];
}

/** @type {{ turn: number, isFinished: boolean, lines: string }[]} */
const reports = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
const turns = element("select", ...reports.filter((it) => it.isFinished).map((it) => new Option(`Turn ${it.turn}`, `${it.turn}`)));
const earlier = element("textarea");
const later = element("textarea");
const verdict = element("article");

function check() {
  const report = (/** @type {number} */ turn) => reports.find((it) => it.turn === turn)?.lines ?? "";
  const second = findProof(later.value.trim() || report(Number(turns.value)));
  const first = second && findProof(earlier.value.trim() || report(second.turn - 1));
  const lack = second
    ? `Paste a report from before the end of turn ${second.turn}, with the dice lines at its foot.`
    : "Paste the report of a finished turn, with the dice lines at its foot.";
  const faults = first && second ? faultsOf(first, second) : [lack];
  verdict.classList.toggle("sound", faults.length === 0);
  if (second && faults.length === 0) {
    verdict.replaceChildren(...account(second));
  } else {
    const heading = element("h3", first ? "This does not check out" : "Nothing to check yet");
    verdict.replaceChildren(heading, ...faults.map((fault) => element("p", fault)));
  }
}

const form = element(
  "div",
  element("label", "The turn", turns),
  verdict,
  element("p", "That uses this site's reports. To be sure of them, paste the copies that you got at the time."),
  element("label", "The earlier report", earlier),
  element("label", "The finished turn's report", later),
);
form.id = "check";
verdict.setAttribute("role", "status");
form.addEventListener("input", check);
document.querySelector("main")?.append(form);
check();
