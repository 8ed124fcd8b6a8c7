// The whole sheet of one of the seat's characters.

import { h } from "./dom.js";
import { bar, gauge, large, likeness, list, section } from "./parts.js";
import { characterSwitcher, chosenSheet } from "./table.js";

export function sheet(view) {
  const chosen = chosenSheet(view);
  if (!chosen) return h("p.empty", {}, "You have no character yet.");
  const names = h("div.words", {}, h("h2", {}, large(chosen.name)), h("p.note", {}, chosen.calling));
  return [
    characterSwitcher(view),
    h("div.portrait", {}, likeness(view, chosen.name), names),
    h("div.gauges", {}, chosen.gauges.map(gauge)),
    list("ul.tiles", chosen.tiles, tile),
    chosen.sections.map(
      ({ title, lines }) => lines.length > 0 && section(title, list("ul.lines", lines, entry)),
    ),
  ];
}

function tile({ label, value, caption }) {
  return h("li", { key: label }, h("span.label", {}, label), large(value), h("span.note", {}, caption));
}

function entry({ label, value, caption, about, gauge: level }) {
  const words = [
    h("span.words", {}, label, " ", h("span.note", {}, caption)),
    level && bar(level.value / level.most),
    h("b", {}, value || level?.text),
  ];
  if (!about) return h("li", { key: label }, h("div.entry", {}, words));
  return h("li", { key: label }, h("details", {}, h("summary.entry", {}, words), h("p.about", {}, about)));
}
