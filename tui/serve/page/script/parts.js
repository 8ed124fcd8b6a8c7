// The small pieces that every part of the page is made of.

import { h } from "./dom.js";

const LETTER_HEIGHT = 7;
const FOUNDERS = 12;
const LONGEST_FOUNDERS = 2500;
let letters = {};

/** Fetch the app's pixel letters. Until they come, large words are plain text. */
export async function loadLetters() {
  const response = await fetch("art/letters.json");
  letters = await response.json();
}

/** Write words in pixel letters, or as text if those cannot spell them. */
export function large(words, tone = "") {
  const text = String(words);
  const glyphs = [...text.toUpperCase().replaceAll("−", "-")].map((letter) => letters[letter]?.split(" "));
  if (!text || glyphs.includes(undefined)) return h("span.large.unspelled", { class: tone }, text);
  let left = 0;
  let path = "";
  for (const rows of glyphs) {
    path += outline(rows, "#", left);
    left += rows[0].length + 1;
  }
  const box = { viewBox: `0 0 ${left - 1} ${LETTER_HEIGHT}`, preserveAspectRatio: "xMinYMax meet" };
  const drawing = h("svg", { ...box, "aria-hidden": "true", "--width": left - 1 }, h("path", { d: path }));
  return h("span.large", { class: tone }, drawing, unseen(text));
}

/** Return an SVG path over the cells of `rows` that hold one of `signs`. */
export function outline(rows, signs, left = 0, height = 1) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((sign, x) => (signs.includes(sign) ? `M${left + x} ${y * height}h1v${height}h-1z` : "")),
  );
  return squares.join("");
}

/** Words for a screen reader alone. */
export function unseen(text) {
  return h("span.unseen", {}, text);
}

/** A sign for the eye alone. */
export function mark(sign) {
  return h("span.mark", { "aria-hidden": "true" }, sign);
}

export function picture(kind, fields) {
  return h("img", {
    class: kind,
    alt: "",
    loading: kind === "figure" && "lazy",
    src: `art/${kind}.png?${new URLSearchParams(fields)}`,
  });
}

/** Say who joined a ladder first, which decides the colours of their figures, if an address can hold it. */
export function founders({ ladder }) {
  const first = ladder.filter(({ joined }) => joined < FOUNDERS).sort((a, b) => a.joined - b.joined);
  const listed = JSON.stringify(first.map(({ name, tradition }) => [name, tradition]));
  return encodeURIComponent(listed).length <= LONGEST_FOUNDERS ? listed : "[]";
}

/** The picture of whoever has this name at the table, if anyone does. */
export function likeness(view, name) {
  const wizard = view.duel?.ladder.find((rung) => rung.name === name);
  if (wizard) return picture("figure", { name, tradition: wizard.tradition, founders: founders(view.duel) });
  const person = [...view.people, ...view.sheets].find((other) => other.name === name);
  return person && picture("face", person.face);
}

export function section(title, ...children) {
  return h("section.part", { key: title }, h("h2", {}, title), children);
}

export function list(selector, items, draw) {
  return items.length > 0 && h(selector, {}, items.map(draw));
}

export function chips(words, tone = "") {
  return words.map((word) => h("span.chip", { class: tone }, word));
}

export function bar(share) {
  return h("span.bar", { "aria-hidden": "true", "--share": Math.max(0, Math.min(1, share || 0)) });
}

export function gauge({ label, kind, value, most, text }) {
  const isLow = kind === "health" && value <= most / 3;
  return h(
    "div.gauge",
    { key: label, class: [kind, isLow && "low"], "data-label": label },
    h("span.label", {}, label),
    h("b", {}, h("span.small", {}, text), h("span.big", {}, large(text))),
    bar(value / most),
  );
}

/** A row of buttons of which one is pressed. It is left out when there is nothing to choose. */
export function switcher(label, names, chosen, choose) {
  const button = (name) =>
    h(
      "button",
      { key: name, type: "button", "aria-pressed": `${name === chosen}`, onclick: () => choose(name) },
      name,
    );
  return names.length > 1 && h("div.switcher", { role: "group", "aria-label": label }, names.map(button));
}
