// A GM's table: whose turn it is, who is there, and the last roll.

import { actionGroups, asks } from "./actions.js";
import { h } from "./dom.js";
import { chips, gauge, large, list, mark, picture, section, switcher, unseen } from "./parts.js";
import { change, state } from "./state.js";
import { latest } from "./story.js";
import { CHOICES, choices, ending, hasFreshPassage, latestStep } from "./tale.js";

export function banner(view) {
  const now = view.my_turn ? "Your turn" : "Now";
  return [
    view.turn
      ? h(
          "h1.now",
          {},
          h("span.label", {}, mark("▶ "), now, " "),
          large(view.turn, view.my_turn || !view.seat ? "gold" : "silver"),
        )
      : h("h1.place", {}, view.place || view.game),
    view.next && h("p.next", {}, h("span.label", {}, "Next "), large(view.next, "silver")),
  ];
}

export function chosenSheet(view) {
  return view.sheets.find((sheet) => sheet.name === state.character) ?? view.sheets[0];
}

export function characterSwitcher(view) {
  const names = view.sheets.map((sheet) => sheet.name);
  return switcher("Your characters", names, chosenSheet(view)?.name, (character) => change({ character }));
}

export function play(view) {
  const chosen = chosenSheet(view);
  const others = view.sheets.filter((sheet) => sheet !== chosen).map((sheet) => sheet.name);
  const me = view.people.find((person) => person.name === chosen?.name);
  const actions = view.actions.filter((action) => !others.includes(action.who) && action.group !== CHOICES);
  if (view.story && !view.round) {
    const hero = me && h("ul.people.me", {}, card(me));
    const now = actionGroups(actions.filter(({ urgent }) => urgent));
    const rest = actionGroups(actions.filter(({ urgent }) => !urgent));
    return [asks(view), told(view), now, choices(view), characterSwitcher(view), hero, rest];
  }
  return [
    asks(view),
    view.round === 1 && hasFreshPassage(view) && latestStep(view),
    list("ol.order", view.people, token),
    characterSwitcher(view),
    me && h("ul.people.me", {}, card(me)),
    !view.round && latest(view, "passage"),
    lastRoll(view),
    actionGroups(actions),
  ];
}

/** Give what the players were last told, by a GM or by the story itself. */
export function told(view) {
  return view.story ? [ending(view), latestStep(view)] : latest(view, "passage");
}

function standing(person) {
  return [person.side, person.standing, person.down && "down", person.mine && "mine"];
}

function token(person) {
  const health = person.gauges.find(({ kind }) => kind === "health");
  return h(
    "li",
    {
      key: person.name,
      class: ["token", ...standing(person)],
      "aria-current": person.standing === "acting" && "true",
    },
    picture("face", person.face),
    h("b", {}, person.name),
    h("span.note", {}, person.down && mark("† "), health?.text ?? person.health),
  );
}

function card(person) {
  const isActing = person.standing === "acting";
  return h(
    "li",
    { key: person.name, class: ["card", ...standing(person)] },
    picture("face", person.face),
    h(
      "div.words",
      {},
      h(
        "p.name",
        {},
        h("b", {}, isActing && mark("▶ "), person.name),
        isActing && unseen(", acting"),
        " ",
        h("span.health", {}, person.down && mark("† "), person.health),
      ),
      person.gauges.length > 0 && h("div.gauges", {}, person.gauges.map(gauge)),
      h("p.chips", {}, chips(person.effects, "due"), chips([person.known, ...person.notes].filter(Boolean))),
    ),
  );
}

export function party(view) {
  const cards = list(
    "ul.people",
    view.people.filter(({ side }) => side === "party"),
    card,
  );
  return cards && section("Party", cards);
}

export function strangers(view) {
  return Object.entries({ foes: "Foes", neutral: "Others" }).map(([side, title]) => {
    const cards = list(
      "ul.people.small",
      view.people.filter((person) => person.side === side),
      card,
    );
    return cards && section(title, cards);
  });
}

export function lastRoll({ last_roll: roll }) {
  if (!roll) return null;
  return h(
    "section.last-roll",
    { key: roll.line, "aria-label": "Last roll" },
    h(
      "p.result",
      {},
      roll.total !== null && large(roll.total),
      " ",
      roll.outcome && large(roll.outcome, roll.tone),
    ),
    h("p.note", {}, roll.line),
  );
}
