// A duel in its arena, and the ladder.

import { actionGroups, asks } from "./actions.js";
import { h } from "./dom.js";
import {
  chips,
  founders,
  gauge,
  large,
  likeness,
  list,
  mark,
  picture,
  section,
  switcher,
  unseen,
} from "./parts.js";
import { sheet } from "./sheet.js";
import { change, state } from "./state.js";

const SIDES = ["left", "right"];
const STATS = ["Armor", "Power", "Technique", "Quickness"];

function chosenBout({ duel }) {
  return duel.bouts.find((bout) => bout.title === state.bout) ?? duel.bouts[0];
}

export function duelHeading(view) {
  const bout = chosenBout(view);
  if (!bout) return view.heading;
  return [bout.title, bout.ranked ? "ranked" : "unranked", bout.clock && `${bout.clock} a move`]
    .filter(Boolean)
    .join(" · ");
}

export function duelBanner(view) {
  const bout = chosenBout(view);
  if (!bout) return h("h1.place", {}, view.game);
  const isMine = bout.fighters.some((fighter) => fighter.mine && fighter.to_act);
  return [
    h("h1.status", { class: isMine && "mine" }, isMine && mark("▶ "), bout.status),
    bout.due > 0 && h("p.clock", { role: "timer" }, timeLeft(bout.due)),
  ];
}

function timeLeft(due) {
  const seconds = Math.ceil(due - Date.now() / 1000);
  if (seconds <= 0) return "Time is up";
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

export function duelPlay(view) {
  const bout = chosenBout(view);
  const titles = view.duel.bouts.map(({ title }) => title);
  const others = switcher("Duels", titles, bout?.title, (title) => change({ bout: title }));
  const own = view.duel.bouts.filter(({ mine, phase }) => mine && phase !== "over");
  const isPlaying = own.includes(bout);
  // Under another's arena, the seat's moves would seem to belong to that duel.
  const isElsewhere = own.length > 0 && !isPlaying;
  return [
    asks(view),
    !isPlaying && others,
    bout ? boutParts(view, bout) : emptyStage(view),
    !isElsewhere && actionGroups(view.actions),
    isPlaying && others,
    bout?.history.length > 0 && section("Turns", list("ol.turns", [...bout.history].reverse(), pastTurn)),
  ];
}

function emptyStage(view) {
  const wizards = view.sheets.map(({ name }) => h("div.idle", {}, likeness(view, name), large(name, "gold")));
  return h("div.stage.bare", {}, wizards, h("p", {}, "Nobody is duelling just now."));
}

function boutParts(view, bout) {
  return [
    h(
      "div.stage",
      { key: bout.title },
      picture("arena", { ...arenaFields(bout), founders: founders(view.duel) }),
      scoreboard(bout),
    ),
    bout.tale.length > 0 && h("p.tale", {}, bout.tale.at(-1)),
    list("ul.fighters", bout.fighters, fighterCard),
    list("ul.outcome", bout.result, (words) => h("li", {}, words)),
    bout.coach && h("p.coach", {}, h("b", {}, "Coach: "), bout.coach),
  ];
}

/** The host paints the arena from these, as the app paints its own. */
function arenaFields({ fighters, history, phase }) {
  const fields = { over: phase === "over" };
  const last = history.at(-1);
  if (last)
    Object.assign(fields, { action: last.action.toLowerCase(), success: last.success, turn: last.number });
  fighters.forEach(({ name, tradition, stats, won }, index) => {
    const side = SIDES[index];
    fields[side] = name;
    fields[`${side}_tradition`] = tradition;
    fields[`${side}_stats`] = STATS.map((stat) => stats.find(({ label }) => label === stat)?.value ?? 0);
    if (name === last?.who) fields.mover = index;
    if (won) fields.winner = index;
  });
  return fields;
}

function scoreboard({ fighters, history, phase }) {
  const last = history.at(-1);
  if (phase === "over") {
    const winner = fighters.find(({ won }) => won);
    return h(
      "div.verdict",
      {},
      large(winner?.name ?? "No winner", "gold"),
      " ",
      winner && large("wins", "silver"),
    );
  }
  if (!last) return h("div.verdict", {}, large("vs", "silver"));
  const throws = last.totals.map((total, index) =>
    h(
      "p.throw",
      {},
      large(total, index === 0 ? "gold" : "silver"),
      h("span.note", {}, terms(last.sums[index])),
    ),
  );
  if (fighters[0].name !== last.who) throws.reverse();
  return h(
    "div.scoreboard",
    { key: last.number },
    h("p.move", {}, `${last.who}: ${last.action}`),
    h("div.throws", {}, throws),
    h("p.effect", { class: !last.success && "failed" }, last.effect),
  );
}

/** Leave out a sum's die and its total, which is written large. A narrow stage hides the terms' names too. */
function terms(sum) {
  return sum
    .replace(/^\w+ (?=\[)| = \S+$/g, "")
    .split(/([A-Za-z]+ )/)
    .map((part, index) => (index % 2 ? h("span.term", {}, part) : part));
}

function fighterCard(fighter) {
  return h(
    "li.fighter",
    { key: fighter.name, class: fighter.to_act && "acting" },
    h(
      "p.name",
      {},
      h("b", {}, fighter.to_act && mark("▶ "), fighter.name),
      " ",
      h("span.note", {}, `Rank ${fighter.rank}`),
    ),
    fighter.stats.length > 0
      ? fighter.stats.map(gauge)
      : h("p.note", {}, `${fighter.magic} Magic, not yet announced`),
    h("p.chips", {}, chips(fighter.bonuses, "due")),
  );
}

function pastTurn({ number, who, action, effect, success }) {
  return h(
    "li",
    { key: number, class: success && "good" },
    mark(success ? "●" : "○"),
    h("span.words", {}, h("b", {}, `${number}. ${who}: ${action}`), " ", h("span.note", {}, effect)),
  );
}

export function ladder(view) {
  const { duel } = view;
  const rung = (row) => rungOf(view, row);
  const plain = (words) => h("li.entry", {}, words);
  return [
    duel.club.length > 0 && section("Club night", list("ol.rungs", duel.club, rung)),
    duel.pairings.length > 0 && section("Next to duel", list("ul.lines", duel.pairings, plain)),
    section("Ladder", list("ol.rungs", duel.ladder, rung) || h("p.empty", {}, "No wizard has joined yet.")),
    duel.results.length > 0 && section("Results", list("ul.lines", duel.results, plain)),
    view.sheets.length > 0 && section("Your wizard", sheet(view)),
  ];
}

function rungOf(view, { place, name, rank, magic, record, doing, mine }) {
  return h(
    "li.rung",
    { key: name, class: mine && "mine" },
    h("span.note", {}, place),
    likeness(view, name),
    h(
      "span.words",
      {},
      h("b", {}, name),
      " ",
      h("span.note", {}, `${magic} Magic`, mine && unseen(", your wizard")),
      h("p.note", { class: doing && "doing" }, doing || record),
    ),
    h("span.rank", {}, h("span.label", {}, "Rank "), large(rank)),
  );
}
