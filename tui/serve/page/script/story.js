// The map, and the prose that the players have been given.

import { h } from "./dom.js";
import { list, outline, section } from "./parts.js";

const CELL_HEIGHT = 2;
const MARGIN = 2;
const NARROWEST = 36;
const GROUNDS = { walls: ".*+S~", floor: ".+S", here: "*", water: "~", door: "+", secret: "S", way: ":" };
const PAPER_TITLES = { passage: "Read aloud", handout: "Handouts", thread: "Open threads" };

function paper({ kind, title, text }) {
  return h(
    "article.paper",
    { key: title, class: kind },
    title && h("h3", {}, title),
    text && h("p", {}, text),
  );
}

export function latest(view, kind) {
  const found = view.papers.findLast((other) => other.kind === kind);
  return found && paper(found);
}

export function papers(view) {
  return Object.entries(PAPER_TITLES).map(([kind, title]) => {
    const found = view.papers.filter((other) => other.kind === kind);
    return found.length > 0 && section(title, found.map(paper));
  });
}

export function reminders(view) {
  const entry = ({ text, when }) => h("li.entry", {}, h("span.words", {}, text), h("b", {}, when));
  return view.reminders.length > 0 && section("Coming up", list("ul.lines", view.reminders, entry));
}

export function map({ map: seen }) {
  if (!seen?.rows.length) return null;
  const columns = seen.rows[0].length;
  const width = Math.max(NARROWEST, columns + 2 * MARGIN);
  const height = seen.rows.length * CELL_HEIGHT + 2 * MARGIN;
  const names = seen.rooms.map((room) => (room.here ? `${room.title} (the party is here)` : room.title));
  const drawing = h(
    "svg",
    {
      viewBox: `${(columns - width) / 2} ${-MARGIN} ${width} ${height}`,
      role: "img",
      "aria-label": `A map of ${names.join(", ") || "what the party has seen"}`,
      "--columns": width,
    },
    Object.entries(GROUNDS).map(([name, signs]) =>
      h("path", { class: name, d: outline(seen.rows, signs, 0, CELL_HEIGHT) }),
    ),
    seen.rooms.map(roomLabel),
  );
  const entry = (room) => h("li", { class: room.here && "here" }, room.title);
  const legend = list(
    "ul.legend",
    seen.rooms.filter((room) => !fits(room)),
    entry,
  );
  return section("Map", h("div.map", { tabindex: 0, role: "group", "aria-label": "Map" }, drawing), legend);
}

function fits(room) {
  return room.title.length <= room.width;
}

function roomLabel(room) {
  const place = { x: room.x + room.width / 2, y: (room.y + 0.75) * CELL_HEIGHT, class: room.here && "here" };
  return h("text", place, fits(room) ? room.title : `${room.title.slice(0, room.width - 1)}…`);
}
