// Lays a view out in panels. A phone shows one at a time, and a wider screen several.

import { h } from "./dom.js";
import { duelBanner, duelHeading, duelPlay, ladder } from "./duel.js";
import { log } from "./log.js";
import { large, mark, outline, unseen } from "./parts.js";
import { sheet } from "./sheet.js";
import { change, state } from "./state.js";
import { latest, map, papers, reminders } from "./story.js";
import { banner, lastRoll, party, play, strangers, told } from "./table.js";
import { storySoFar } from "./tale.js";

const ICONS = {
  play: ".......## ......### .....###. .#..###.. .#####... ..###.... .####.... ###.##... ##.......",
  sheet: "...###... ..#####.. ..#####.. ..#####.. ...###... ......... .#######. ######### #########",
  people: ".##...##. ####.#### ####.#### .##...##. ......... ####.#### ####.#### ####.#### ####.####",
  story: "##....##. ####.#### #.##.#..# #.##.#..# #.##.#..# #.##.#..# #.##.#..# ####.#### ..##...##",
  log: ".#######. ######### ##.....## ######### ##...#### ######### .#######. ..##..... .##......",
  ladder: "######### #.#####.# #.#####.# .#######. ..#####.. ...###... ....#.... ...###... ..#####..",
};

/** List the panels, each as its id, its title and what it holds. */
function panelsOf(view) {
  if (view.duel) {
    return [
      ["play", "Duel", duelPlay(view)],
      ["ladder", "Ladder", ladder(view)],
      ["log", "Log", log(view)],
    ];
  }
  const story = [map(view), storySoFar(view), view.seat && reminders(view), papers(view)]
    .flat()
    .filter(Boolean);
  const nothing = h("p.empty", {}, "The map, and whatever the GM reads aloud or hands out, will be here.");
  const last = [
    ["story", "Story", story.length > 0 ? story : nothing],
    ["log", "Log", log(view)],
  ];
  if (!view.seat) {
    const scene = h(
      "div.scene",
      {},
      h("div.foes", {}, strangers(view), latest(view, "handout")),
      h("div.told", {}, lastRoll(view), told(view), reminders(view)),
    );
    return [["play", "Table", [party(view), scene]], ...last];
  }
  return [
    ["play", "Play", play(view)],
    ["sheet", "Sheet", sheet(view)],
    ["people", "Table", [party(view), strangers(view)]],
    ...last,
  ];
}

export function page(view) {
  const panels = panelsOf(view);
  const where = view.duel
    ? duelHeading(view)
    : [view.turn && view.place, view.heading].filter(Boolean).join(" · ");
  const panel = ([id, title, content]) =>
    h(
      "section.panel",
      { id, key: id, tabindex: -1, "aria-label": title, class: id === state.tab && "chosen" },
      content,
    );
  return h(
    "div.app",
    { class: [view.seat ? "player" : "spectator", view.duel && "duelling"], "data-tab": state.tab },
    h(
      "header.banner",
      { class: view.my_turn && "mine" },
      h(
        "p.where",
        {},
        h("span.words", {}, where),
        " ",
        h("span.seat", {}, mark("◆ "), view.seat || "Watching"),
      ),
      view.duel ? duelBanner(view) : banner(view),
    ),
    h("main", {}, panels.map(panel)),
    h("nav", { "aria-label": "Pages" }, panels.map(tab)),
  );
}

function tab([id, title]) {
  const icon = h(
    "svg",
    { viewBox: "0 0 9 9", "aria-hidden": "true" },
    h("path", { d: outline(ICONS[id].split(" "), "#") }),
  );
  const isUnread = state.unread.has(id);
  return h(
    "button",
    {
      key: id,
      type: "button",
      class: isUnread && "unread",
      "aria-current": id === state.tab && "page",
      onclick: () => change({ tab: id, notice: null }),
    },
    icon,
    title,
    isUnread && unseen(", new"),
  );
}

/** The page that stands in for a table, with one sentence about why. */
export function doorstep(sentence) {
  return h(
    "main.doorstep",
    {},
    h("h1", {}, large("Runetable", "gold")),
    h("p", { role: "status" }, sentence),
  );
}
