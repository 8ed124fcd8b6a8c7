// The seat's actions as buttons, and what it is being asked.

import { h } from "./dom.js";
import { bar, large, section } from "./parts.js";
import { change, line, notify, once, send } from "./state.js";

/** These have a box of their own, under the log. */
const TALK = ["say", "whisper"];
const ASK_TITLES = { roll: "Your roll", die: "Your die", consent: "Your answer" };

/** Name an action in a way that lasts from one view to the next. */
export function keyOf(action) {
  return JSON.stringify([action.who, action.title, action.verb, action.args]);
}

export function everyAction(view) {
  return [...view.asks.flatMap((ask) => ask.answers), ...view.actions];
}

function isToldByTheStory({ verb }) {
  return verb === "pick";
}

export async function perform(action, args = {}) {
  const ack = await send(action.verb, { ...action.args, ...args });
  // The arena tells what came of a move, and a notice would only cover the next one.
  if (ack.ok && line.update.view.duel) document.getElementById("play")?.scrollTo({ top: 0 });
  else if (ack.text && !isToldByTheStory(action)) notify(ack.text);
  return ack.ok;
}

function begin(action) {
  const needsMore = action.targets.length || action.fields.length || action.share || action.confirm;
  if (action.barred) notify(action.barred);
  else if (needsMore) change({ opened: action, target: "", notice: null });
  else perform(action);
}

export function odds([first, ...others]) {
  if (!first) return null;
  return h(
    "span.odds",
    {},
    h("span.chance", {}, large(first.text), " ", h("span.label", {}, first.of)),
    bar(first.value),
    others.map((chance) => h("span.note", {}, ` ${chance.text} ${chance.of}`)),
  );
}

/** An action has its own chances, or else those of its only target. */
function chancesOf({ chances, targets }) {
  return chances.length === 0 && targets.length === 1 ? targets[0].chances : chances;
}

/**
 * Say between which chances the people in an action's sights lie, so that attacks can be compared unopened.
 * A range over difficulties would tell nothing.
 */
function spread({ targets }) {
  const people = line.update.view.people.map(({ name }) => name);
  const known = targets.filter(({ title, chances }) => chances.length > 0 && people.includes(title));
  if (known.length === 0) return null;
  const chances = known.map((target) => target.chances[0]).sort((a, b) => a.value - b.value);
  const ends = new Set([chances[0].text, chances.at(-1).text]);
  const whom = known.length < targets.length ? "where known" : "";
  return h("span.spread", {}, [...ends].join("–"), " ", h("span.note", {}, `${chances[0].of} ${whom}`));
}

export function actionButton(action) {
  return h(
    "button.action",
    {
      key: keyOf(action),
      type: "button",
      class: action.urgent && !action.barred && "urgent",
      "aria-disabled": Boolean(action.barred) && "true",
      onclick: once(() => begin(action)),
    },
    h("b", {}, action.title),
    " ",
    !action.barred && (odds(chancesOf(action)) ?? spread(action)),
    " ",
    (action.barred || action.note) && h("span.note", {}, action.barred || action.note),
  );
}

export function asks(view) {
  return view.asks.map((ask) =>
    h(
      "section.ask",
      { key: ask.text, class: ask.kind },
      ask.kind !== "waiting" && h("h2", {}, ASK_TITLES[ask.kind]),
      h("p", {}, ask.text),
      ask.answers.length > 0 && h("div.actions", {}, ask.answers.map(actionButton)),
    ),
  );
}

/** List actions under their headings, the urgent first and last those of which none can be done. */
export function actionGroups(actions) {
  const groups = new Map([["Now", []]]);
  for (const action of actions.filter(({ verb }) => !TALK.includes(verb))) {
    const title = action.urgent && !action.barred ? "Now" : action.group || "More";
    groups.set(title, [...(groups.get(title) ?? []), action]);
  }
  const isShut = ([, members]) => members.every(({ barred }) => barred);
  return [...groups]
    .filter(([, members]) => members.length > 0)
    .sort((first, second) => isShut(first) - isShut(second))
    .map(([title, members]) => section(title, h("div.actions", {}, members.map(actionButton))));
}
