// A table with no GM: the story as it is told, its choices and its ending.

import { actionButton } from "./actions.js";
import { h } from "./dom.js";
import { large, mark, section } from "./parts.js";

export const CHOICES = "Choices";

function beat({ kind, text }) {
  if (kind === "place") return h("h3.beat", {}, mark("◆ "), text);
  return h("p.beat", { "data-kind": kind }, kind === "choice" && mark("› "), text);
}

function page(beats, label) {
  return beats.length > 0 && h("article.telling", { key: label, "aria-label": label }, beats.map(beat));
}

/** Give what came with the latest step, or the whole of what is known if nothing is marked as that. */
export function latestStep({ story }) {
  const fresh = story.so_far.filter((each) => each.fresh);
  return page(fresh.length > 0 ? fresh : story.so_far, "The story");
}

export function hasFreshPassage({ story }) {
  return story?.so_far.some(({ kind, fresh }) => fresh && kind === "passage");
}

export function storySoFar({ story }) {
  return story?.so_far.length > 0 && section("The story so far", page(story.so_far, "All of the story"));
}

export function ending({ story: { ending: end } }) {
  if (!end) return null;
  return h(
    "section.ending",
    { "aria-label": "The end" },
    h("h2", {}, large(end.won ? "Victory" : "Defeat", end.won ? "good" : "bad")),
    h("p", {}, end.title),
  );
}

export function choices(view) {
  const offered = view.actions.filter(({ group }) => group === CHOICES);
  return (
    offered.length > 0 && section("What do you do?", h("div.actions.choices", {}, offered.map(actionButton)))
  );
}
