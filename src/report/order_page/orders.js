// Lets a general tap out orders, and writes them as a message. It knows no rule: it only follows the page's data.
// Users' text goes into the page as text nodes, never as markup.

/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {[word: string, label: string, hint: string, at: number | null]} Option */
/**
 * @typedef {object} Asked
 * @property {number} prompt
 * @property {string[]} [lead] Words that go before its own.
 * @property {(number | null)[]} next The field after each option, or after any value. `null` ends the form.
 */
/** @typedef {Asked & {kind: "choice", options: number[], origin?: true}} ChoiceField */
/** @typedef {Asked & {kind: "amount", least: number, most: number, usual: number}} AmountField */
/** @typedef {Asked & {kind: "text", usual: string}} TextField */
/** @typedef {Asked & {kind: "rest"}} RestField The rest of a form that was too large to list, as typed words. */
/** @typedef {ChoiceField | AmountField | TextField | RestField} Field */
/**
 * @typedef {object} Task Something to order, or a question to answer.
 * @property {string} head The start of its line in the message.
 * @property {string} title
 * @property {string | null} detail
 * @property {number | null} at
 * @property {string | null} given The order that the organizer has already.
 * @property {boolean} repeats It takes several orders.
 * @property {boolean} [optional] It need not be done.
 * @property {number | null} field
 * @property {Record<string, Stage | null> | null} [later] For a go of several answers, what follows those in the key,
 *   which has them sorted, one on a line. `null` ends the go.
 */
/** @typedef {{title: string, field: number | null}} Stage */
/** @typedef {{id: string, name: string, land: number[], notice: string, tasks: Task[]}} Faction */
/**
 * @typedef {object} Data
 * @property {string} campaign
 * @property {string} standing
 * @property {string} mark
 * @property {number} turn
 * @property {string} firstLine
 * @property {string} lastLine
 * @property {boolean} isBriefing
 * @property {{frame: Box, sections: {outline: string, bounds: Box}[]}} map
 * @property {Faction[]} factions
 * @property {{fields: Field[], options: Option[], prompts: string[]}} forms
 */
/** @typedef {{task: Task, stage?: Stage, picks: string[], typed?: string}} Order A pick for each field so far. */
/** @typedef {{field: Field, word: string, label: string, hint: string, at: number | null}} Step */
/** @typedef {Node | string | null | false} Child */
/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {Child[]} body
 * @property {Child[]} actions
 * @property {number[]} [open] The sections that can be tapped.
 * @property {number[]} [shown] The sections to bring into view.
 * @property {(at: number) => void} [tap]
 * @property {() => void} [back]
 */

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** The word for a field that is left empty. */
const SKIP = "-";
const UNFORESEEN = "This page cannot tell what is left. The organizer's program checks it.";

const state = {
  /** @type {Faction | undefined} */
  faction: data.isBriefing ? data.factions[0] : undefined,
  /** @type {Order[]} */
  orders: [],
  /** @type {Order | undefined} */
  draft: undefined,
  /** @type {number | undefined} A tapped section that several of the draft's options lead to. */
  tapped: undefined,
  isSending: false,
};

// Following the forms

/** @param {number | null} number */
function fieldAt(number) {
  return number === null ? undefined : data.forms.fields[number];
}

/** @param {Field} field */
function promptOf(field) {
  return capitalised(data.forms.prompts[field.prompt]);
}

/** @param {Field | undefined} field */
function optionsOf(field) {
  if (field?.kind !== "choice") return [];
  return field.options.map((number, index) => {
    const [word, label, hint, at] = data.forms.options[number];
    return { field, word, label, hint, at, next: fieldAt(field.next[index]) };
  });
}

/**
 * The steps that an order's picks stand for, as far as they are offered, and the field that comes next.
 * @param {Order} order
 */
function follow({ task, stage, picks }) {
  /** @type {Step[]} */
  const steps = [];
  let field = fieldAt((stage ?? task).field);
  for (const pick of picks) {
    const option = optionsOf(field).find(({ word }) => word === pick);
    if (option) {
      steps.push(option);
      field = option.next;
    } else if (field && field.kind !== "choice") {
      const word = field.kind === "text" ? `"${pick.replaceAll('"', '""')}"` : pick;
      steps.push({ field, word, label: pick, hint: "", at: null });
      field = fieldAt(field.next[0] ?? null);
    } else {
      break;
    }
  }
  return { steps, field };
}

/**
 * The ways from a field to the sections: by one option, or by a word and then an option.
 * @param {Field | undefined} field
 * @returns {{at: number, steps: Step[]}[]}
 */
function waysFrom(field) {
  const options = optionsOf(field);
  const direct = options.flatMap((step) => (step.at === null ? [] : [{ at: step.at, steps: [step] }]));
  if (direct.length > 0) return direct;
  return options.flatMap((first) =>
    optionsOf(first.next).flatMap((step) => (step.at === null ? [] : [{ at: step.at, steps: [first, step] }])),
  );
}

/** @param {Order} order */
function wordsOf(order) {
  const words = follow(order).steps.flatMap(({ field, word }) => [...(field.lead ?? []), word]);
  while (words.at(-1) === SKIP) words.pop();
  return words.join(" ") || SKIP;
}

/** @param {Order} order */
function lineOf(order) {
  return `${order.task.head} ${wordsOf(order)}`;
}

/**
 * What a task offers next, or `null` if its go is over. What the page cannot foresee, such as a die, is passed over.
 * @param {Task} task
 * @returns {Stage | null}
 */
function stageOf(task) {
  /** @type {Stage} */
  let stage = { title: task.title, field: task.field };
  /** @type {string[]} */
  let known = [];
  for (const order of task.later ? ordersOf(task) : []) {
    const given = [...known, wordsOf(order)].sort();
    /** @type {Stage | null | undefined} */
    const next = task.later?.[given.join("\n")];
    if (next === null) return null;
    if (next) known = given;
    stage = next ?? stage;
  }
  return known.length < ordersOf(task).length && task.later ? { ...stage, title: UNFORESEEN } : stage;
}

/**
 * A new order, with nothing picked.
 * @param {Task} task
 * @returns {Order}
 */
function blank(task) {
  return task.later ? { task, stage: stageOf(task) ?? { title: "", field: null }, picks: [] } : { task, picks: [] };
}

/** @param {Step[]} steps */
function inWords(steps) {
  const said = steps.filter(({ word }) => word !== SKIP);
  const words = (said.length > 0 ? said : steps).map(({ field, label, at }, index) => {
    if (index === 0) return label;
    if (isOrigin(field)) return ` from ${label}`;
    if (said[index - 1]?.at === null) return ` ${label}`;
    return at === null ? `, ${label}` : ` → ${label}`;
  });
  return words.join("");
}

/** @param {Task} task */
function ordersOf(task) {
  return state.orders.filter((order) => order.task === task);
}

/** @param {Task} task */
function isDone(task) {
  return task.given !== null || ordersOf(task).length > 0;
}

/** @param {Field} field */
function isOrigin(field) {
  return field.kind === "choice" && field.origin;
}

/** @param {Step[]} steps */
function originOf(steps) {
  return steps.find(({ field }) => isOrigin(field));
}

/**
 * Whether `order` takes the place of `earlier`. Where a task takes several, only their amounts may differ.
 * @param {Order} order
 * @param {Order} earlier
 */
function replaces(order, earlier) {
  const chosen = (/** @type {Order} */ it) =>
    follow(it).steps.flatMap(({ field, word }) => (field.kind === "choice" ? [word] : []));
  if (order.task.later) return false;
  return order.task === earlier.task && (!order.task.repeats || chosen(order).join() === chosen(earlier).join());
}

/**
 * How much the other orders of a draft's task take out of the section that it sets out from.
 * @param {Order} draft
 */
function takenFromOrigin(draft) {
  const origin = originOf(follow(draft).steps);
  return ordersOf(draft.task)
    .filter((order) => !replaces(draft, order))
    .map((order) => follow(order).steps)
    .filter((steps) => origin && originOf(steps)?.word === origin.word)
    .flat()
    .reduce((sum, { field, word }) => sum + (field.kind === "amount" ? Number(word) : 0), 0);
}

// Keeping orders over a reload

const CAMPAIGN_KEY = `wartable ${data.mark}`;
const PAGE_KEY = `${CAMPAIGN_KEY} ${data.turn} ${data.isBriefing ? data.factions[0].id : ""} ${data.firstLine}`;

/**
 * A question may come again under its label, and is then known by its text and its options.
 * @param {Task} task
 */
function keyOf(task) {
  return JSON.stringify([task.head, task.title, optionsOf(fieldAt(task.field)).map(({ word }) => word)]);
}

function store() {
  const stored = (/** @type {Order} */ order) => ({ ...order, task: keyOf(order.task) });
  try {
    localStorage.setItem(CAMPAIGN_KEY, state.faction?.id ?? "");
    const draft = state.draft && stored(state.draft);
    localStorage.setItem(PAGE_KEY, JSON.stringify({ orders: state.orders.map(stored), draft }));
  } catch {
    // Some viewers of attachments allow no storage. The page works without it.
  }
}

function restore() {
  const tasks = data.factions.flatMap((faction) => faction.tasks);
  /** @type {(stored: {task: string, picks: string[]} | undefined) => Order[]} */
  const stillOffered = (stored) => {
    const task = tasks.find((task) => keyOf(task) === stored?.task);
    const order = task && stored && { ...stored, task };
    return order && follow(order).steps.length === order.picks.length ? [order] : [];
  };
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(`${CAMPAIGN_KEY} `))) {
      if (parseInt(key.slice(CAMPAIGN_KEY.length)) < data.turn) localStorage.removeItem(key);
    }
    state.faction ??= data.factions.find(({ id }) => id === localStorage.getItem(CAMPAIGN_KEY));
    const { orders = [], draft } = JSON.parse(localStorage.getItem(PAGE_KEY) ?? "{}");
    state.orders = orders.flatMap(stillOffered).filter((/** @type {Order} */ order) => !follow(order).field);
    state.draft = stillOffered(draft).find((it) => follow(it).field && state.faction?.tasks.includes(it.task));
  } catch {
    // As in `store`.
  }
}

// Changes

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, { tapped: undefined }, changes);
  store();
  draw();
}

/**
 * Adds picks to an order. If that completes it, it joins the others.
 * @param {Order} order
 * @param {string[]} picks
 */
function pick(order, picks) {
  const draft = { task: order.task, stage: order.stage, picks: [...order.picks, ...picks] };
  if (follow(draft).field) return change({ draft });
  change({ draft: undefined, orders: [...state.orders.filter((earlier) => !replaces(draft, earlier)), draft] });
}

/**
 * Goes on to a section if just one way leads there, and else asks which. Returns whether any does.
 * @param {Order} draft
 * @param {number} at
 */
function pickSection(draft, at) {
  const ways = waysFrom(follow(draft).field).filter((way) => way.at === at);
  if (ways.length === 1) pick(draft, ways[0].steps.map(({ word }) => word));
  if (ways.length > 1) change({ draft, tapped: at });
  return ways.length > 0;
}

/**
 * Begins an order for what stands in a section. Returns whether anything does.
 * @param {Faction} faction
 * @param {number} at
 */
function pickPiece(faction, at) {
  const here = faction.tasks.filter((task) => task.at === at);
  const task = here.find((task) => ordersOf(task).length === 0) ?? here[0];
  if (task) pick({ task, picks: [] }, []);
  return Boolean(task);
}

// Elements

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Partial<HTMLButtonElement>} [more]
 */
function button(text, onclick, more) {
  return element("button", { type: "button", onclick, ...more }, text);
}

/**
 * A wide button with small print.
 * @param {string} label
 * @param {string | null} hint
 * @param {() => void} onclick
 */
function row(label, hint, onclick) {
  const parts = [element("b", {}, label), hint && smallPrint(hint)];
  return element("button", { type: "button", className: "row", onclick }, ...parts);
}

/**
 * Odds at its start are set apart, or they would read as part of the sentence.
 * @param {string} text
 */
function smallPrint(text) {
  const [odds = ""] = text.match(/^\d+%/) ?? [];
  return element("small", {}, odds && element("mark", {}, odds), text.slice(odds.length));
}

/** @param {string} text */
function note(text) {
  return text && element("p", { className: "note" }, text);
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// Screens

/** @returns {Screen} */
function factionScreen() {
  const rowOf = (/** @type {Faction} */ faction) => {
    const isIdle = faction.tasks.length === 0;
    return row(faction.name, isIdle ? "nothing to give here" : "", () => change({ faction }));
  };
  return {
    title: "Which faction is yours?",
    body: [element("div", { className: "pairs" }, ...data.factions.map(rowOf))],
    actions: [],
    tap: (at) => change({ faction: data.factions.find(({ land }) => land.includes(at)) }),
  };
}

/**
 * @param {Faction} faction
 * @returns {Screen}
 */
function taskScreen(faction) {
  const { tasks } = faction;
  const owed = tasks.filter(({ optional }) => !optional);
  const done = owed.filter(isDone).length;
  const disabled = tasks.flatMap(ordersOf).length === 0;
  const unplaced = tasks.filter(({ at }) => at === null);
  const reached = unplaced.flatMap((task) => waysFrom(follow(blank(task)).field));
  const open = [...tasks, ...reached].flatMap(({ at }) => at ?? []);
  const back = data.isBriefing ? undefined : () => change({ faction: undefined });
  const send = button("Write the message", () => change({ isSending: true }), { className: "main", disabled });
  return {
    title: owed.length > 1 ? `${faction.name}: ${done} of ${owed.length} done` : faction.name,
    body: [note(faction.notice), ...tasks.map(taskCard)],
    actions: [back ? button("Factions", back) : null, tasks.length > 0 && send],
    open,
    shown: open.length > 0 ? open : faction.land,
    tap: (at) => pickPiece(faction, at) || unplaced.some((task) => pickSection(blank(task), at)),
    back,
  };
}

/** @param {Task} task */
function taskCard(task) {
  const orders = ordersOf(task);
  const begin = () => pick(blank(task), []);
  const detail = [task.detail, task.given && `the organizer has: ${task.given}`].filter(Boolean).join(" · ");
  const stage = stageOf(task);
  const isList = task.repeats && !task.optional;
  const opener =
    isList || (task.later && orders.length > 0)
      ? row(orders.length > 0 ? "Add another order" : "Give an order", task.later ? (stage?.title ?? "") : detail, begin)
      : row(task.title, detail, begin);
  opener.classList.toggle("next", !isDone(task) && !task.optional);
  const lines = orders.map((order, index) => {
    const { steps } = follow(order);
    const hint = steps.findLast(({ at, hint }) => at !== null && hint)?.hint ?? "";
    // The later answers of a go rest on this one.
    const removed = task.later ? orders.slice(index) : [order];
    const remove = () => change({ orders: state.orders.filter((other) => !removed.includes(other)) });
    const words = element("span", {}, element("b", {}, inWords(steps)), hint && smallPrint(hint));
    return element("div", { className: "order" }, words, button("×", remove, { ariaLabel: `Remove ${inWords(steps)}` }));
  });
  const warning = orders.length > 0 && note("These follow any that you have sent. A later order can replace an earlier one.");
  if (task.later) return element("div", { className: "task" }, ...lines, stage ? opener : note("That is your whole go."));
  return element("div", { className: "task" }, ...(isList ? [...lines, opener, warning] : [opener, ...lines]));
}

/**
 * @param {Faction} faction
 * @param {Order} draft
 * @returns {Screen}
 */
function fieldScreen(faction, draft) {
  const { task, picks } = draft;
  const { steps, field } = follow(draft);
  const ways = waysFrom(field).filter(({ at }) => state.tapped === undefined || at === state.tapped);
  const choices = state.tapped === undefined ? optionsOf(field).map((step) => [step]) : ways.map((way) => way.steps);
  const rows = choices.map((way) =>
    row(capitalised(inWords(way)), way[way.length - 1].hint, () => pick(draft, way.map(({ word }) => word))),
  );
  const entry = field && field.kind !== "choice" ? entryForm(draft, field) : null;
  const back = () => {
    if (state.tapped !== undefined) return change({});
    change({ draft: picks.length > 0 ? { task, stage: draft.stage, picks: picks.slice(0, -1) } : undefined });
  };
  const open = ways.map(({ at }) => at);
  const passed = [task, ...steps].flatMap(({ at }) => at ?? []);
  return {
    title: [(draft.stage ?? task).title, task.detail].filter(Boolean).join(" "),
    body: [steps.length > 0 && element("p", { className: "so-far" }, `${inWords(steps)} …`), entry ?? note(field ? promptOf(field) : ""), ...rows],
    actions: [
      button("Back", back),
      entry && button("OK", () => entry.requestSubmit(), { className: "main" }),
      !entry && picks.length > 0 && button("Cancel", () => change({ draft: undefined })),
    ],
    open,
    shown: [...passed, ...open],
    tap: (at) => pickSection(draft, at) || (picks.length === 0 && pickPiece(faction, at)),
    back,
  };
}

/**
 * @param {Order} draft
 * @param {AmountField | TextField | RestField} field
 */
function entryForm(draft, field) {
  const input = element("input", { required: true, autocomplete: "off", pattern: ".*\\S.*" });
  const label = element("label", {}, promptOf(field), input);
  const form = element("form", {}, label);
  if (field.kind === "amount") form.append(...present(amountAids(draft, field, input)));
  if (field.kind === "text") input.value = draft.typed ?? field.usual;
  if (field.kind === "rest") {
    input.value = draft.typed ?? "";
    form.append(note("There are too many choices to list. Write this and all that follows it in words."));
  }
  form.oninput = () => {
    draft.typed = input.value;
    store();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    pick(draft, [field.kind === "amount" ? String(input.valueAsNumber) : input.value.trim()]);
  };
  return form;
}

/**
 * Makes `input` take an amount. Returns its slider, and what there is to know of its limits.
 * @param {Order} draft
 * @param {AmountField} field
 * @param {HTMLInputElement} input
 * @returns {Child[]}
 */
function amountAids(draft, { least, most, usual }, input) {
  const taken = takenFromOrigin(draft);
  const value = draft.typed ?? String(Math.max(least, usual - taken));
  Object.assign(input, { type: "number", inputMode: "numeric", value });
  // The limits were worked out with the usual amounts in the earlier fields.
  const { steps } = follow(draft);
  if (steps.some(({ field, word }) => field.kind === "amount" && Number(word) !== field.usual)) {
    return [note("Its limits depend on what you have entered so far. The organizer's program checks them.")];
  }
  const limits = { min: String(least), max: String(most) };
  Object.assign(input, limits);
  const slider = element("input", { type: "range", ...limits, value, ariaLabel: "The same, on a slider" });
  slider.oninput = () => (input.value = slider.value);
  input.oninput = () => (slider.value = input.value);
  const others = taken > 0 ? ` Your other orders take ${taken} from ${originOf(steps)?.label}.` : "";
  return [slider, note(`From ${least} to ${most}.${others}`)];
}

/**
 * @param {Faction} faction
 * @returns {Screen}
 */
function messageScreen(faction) {
  const lines = [data.firstLine, ...faction.tasks.flatMap(ordersOf).map(lineOf), data.lastLine];
  const text = lines.join("\n");
  const box = element("textarea", { readOnly: true, value: text, rows: lines.length + 1, ariaLabel: "The message" });
  const status = element("p", { className: "status", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied. Now paste it to the organizer.";
    } catch {
      // A page that was opened from an attachment may have no clipboard of its own.
      box.select();
      status.textContent = document.execCommand("copy") ? "Copied. Now paste it to the organizer." : "Copy it by hand.";
    }
  };
  const share = () =>
    navigator.share({ text }).catch((error) => {
      if (error.name !== "AbortError") status.textContent = "It could not be shared from here. Copy it instead.";
    });
  const subject = encodeURIComponent(`Orders for turn ${data.turn}`);
  const mail = `mailto:?subject=${subject}&body=${encodeURIComponent(lines.join("\r\n"))}`;
  const missing = faction.tasks.filter((task) => !isDone(task) && !task.optional);
  const back = () => change({ isSending: false });
  return {
    title: "Send this to the organizer",
    body: [
      status,
      missing.length > 0 && note(`Nothing is given for: ${missing.map(({ title }) => title).join("; ")}`),
      box,
      note("Nothing counts until the organizer has entered it. Send secret orders privately."),
    ],
    actions: [
      button("Back", back),
      element("a", { href: mail }, "Mail"),
      "share" in navigator && button("Share", share),
      button("Copy", copy, { className: "main next" }),
    ],
    shown: faction.land,
    back,
  };
}

function currentScreen() {
  const { faction, draft, isSending } = state;
  if (!faction) return factionScreen();
  if (draft) return fieldScreen(faction, draft);
  return isSending ? messageScreen(faction) : taskScreen(faction);
}

// The map. It is the page's own, which the pad borrows while it is open.

/** Screen pixels for one of the map's: the least at which a thumb hits a section, and the most that is of use. */
const THUMB_SCALE = 0.34;
const FITTED_SCALE = 0.75;
const LARGEST_SCALE = 1.6;
const ZOOM_STEP = 1.5;

const figure = /** @type {HTMLElement} */ (document.querySelector("figure"));
const map = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
const wholeSheet = map.getAttribute("viewBox") ?? "";
const [frameLeft, frameTop, frameWidth, frameHeight] = data.map.frame;
const regions = data.map.sections.map(({ outline }, at) => shape("path", { d: outline, "data-at": String(at) }));
const arrows = shape("g", { class: "arrows" });
const overlay = shape("g", { class: "overlay" });
overlay.append(...regions, arrows);
const viewport = element("div", { className: "viewport" });
let scale = 1;

/** @param {number} at */
function centreOf(at) {
  const [left, top, width, height] = data.map.sections[at].bounds;
  return { x: left + width / 2, y: top + height / 2 };
}

/**
 * @param {number} wanted
 * @param {{x: number, y: number}} centre
 */
function look(wanted, { x, y }) {
  const whole = Math.min(viewport.clientWidth / frameWidth, viewport.clientHeight / frameHeight);
  scale = Math.max(whole, Math.min(wanted, LARGEST_SCALE));
  map.style.width = `${Math.floor(frameWidth * scale)}px`;
  map.style.height = `${Math.floor(frameHeight * scale)}px`;
  viewport.scrollTo((x - frameLeft) * scale - viewport.clientWidth / 2, (y - frameTop) * scale - viewport.clientHeight / 2);
}

/** @param {number} factor */
function zoom(factor) {
  const x = frameLeft + (viewport.scrollLeft + Math.min(viewport.clientWidth, map.clientWidth) / 2) / scale;
  const y = frameTop + (viewport.scrollTop + Math.min(viewport.clientHeight, map.clientHeight) / 2) / scale;
  look(scale * factor, { x, y });
}

/** @param {number[]} sections The whole map, if there are none. */
function bringIntoView(sections) {
  if (sections.length === 0) return look(0, { x: 0, y: 0 });
  const boxes = sections.map((at) => data.map.sections[at].bounds);
  const left = Math.min(...boxes.map(([left]) => left));
  const top = Math.min(...boxes.map(([, top]) => top));
  const width = Math.max(...boxes.map(([left, , width]) => left + width)) - left;
  const height = Math.max(...boxes.map(([, top, , height]) => top + height)) - top;
  const fitting = Math.min(viewport.clientWidth / width, viewport.clientHeight / height, FITTED_SCALE);
  look(Math.max(fitting, THUMB_SCALE), { x: left + width / 2, y: top + height / 2 });
}

/**
 * An arrow over the middle of the way between two sections, which leaves their labels clear.
 * @param {number} from
 * @param {number} to
 */
function arrow(from, to) {
  const MARGIN = 34;
  const BARB = 13;
  const start = centreOf(from);
  const end = centreOf(to);
  const length = Math.max(Math.hypot(end.x - start.x, end.y - start.y) - MARGIN, MARGIN + BARB);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const d = `M${MARGIN} 0H${length}m${-BARB} ${-BARB}l${BARB} ${BARB} ${-BARB} ${BARB}`;
  const transform = `translate(${start.x} ${start.y})rotate(${degrees})`;
  return ["halo", "line"].map((part) => shape("path", { d, transform, class: part }));
}

/** @param {Order} order */
function routeOf(order) {
  return [order.task, ...follow(order).steps].flatMap(({ at }) => at ?? []);
}

/** @param {Screen} screen */
function drawMap({ open = [], shown = [] }) {
  const { draft, faction } = state;
  const chosen = draft ? routeOf(draft) : [];
  regions.forEach((region, at) => {
    const rest = open.length + chosen.length > 0 ? "veiled" : "";
    region.setAttribute("class", open.includes(at) ? "open" : chosen.includes(at) ? "chosen" : rest);
  });
  const orders = faction?.tasks.flatMap(ordersOf).filter((order) => !draft || !replaces(draft, order)) ?? [];
  const routes = [...orders.map(routeOf), chosen];
  arrows.replaceChildren(
    ...routes.flatMap((route) => route.slice(1).flatMap((to, index) => (to === route[index] ? [] : arrow(route[index], to)))),
  );
  bringIntoView(shown);
}

// The pad, which covers the plain page while it is open

const heading = element("h2", { tabIndex: -1 });
const panel = element("div", { className: "panel" });
const actions = element("footer", {});
const opener = button("Give your orders", () => setOpen(true), { id: "open-pad" });
const pad = element(
  "div",
  { id: "pad" },
  element(
    "header",
    {},
    element("h1", {}, data.campaign, element("small", {}, data.standing)),
    button("−", () => zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out", className: "zoom" }),
    button("+", () => zoom(ZOOM_STEP), { ariaLabel: "Zoom in", className: "zoom" }),
    button(data.isBriefing ? "Briefing" : "Forms", () => setOpen(false)),
  ),
  viewport,
  panel,
  actions,
);

function draw() {
  const screen = currentScreen();
  heading.textContent = screen.title;
  panel.replaceChildren(heading, ...present(screen.body));
  panel.scrollTop = 0;
  actions.replaceChildren(...present(screen.actions));
  drawMap(screen);
  /** @type {HTMLElement | null} */
  const next = pad.querySelector(".next");
  (next ?? heading).focus();
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  document.body.classList.toggle("has-pad", isOpen);
  map.setAttribute("viewBox", isOpen ? data.map.frame.join(" ") : wholeSheet);
  (isOpen ? viewport : figure).append(map);
  if (isOpen) {
    map.append(overlay);
    draw();
  } else {
    overlay.remove();
    map.removeAttribute("style");
    opener.focus();
  }
}

regions.forEach((region, at) => region.addEventListener("click", () => currentScreen().tap?.(at)));
pad.addEventListener("keydown", (event) => {
  if (event.key === "Escape") currentScreen().back?.();
  if (!(event.target instanceof HTMLButtonElement || event.target === heading)) return;
  const stops = [heading, ...panel.querySelectorAll("button"), ...actions.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
});

restore();
if (!data.isBriefing || data.factions[0].tasks.length > 0) {
  document.body.prepend(opener, pad);
  if (!data.isBriefing || state.draft || state.orders.length > 0) setOpen(true);
}
