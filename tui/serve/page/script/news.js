// Tells what is new in a view: aloud for a screen reader, as marks on the tabs, and by a buzz.

import { h } from "./dom.js";
import { notify, state } from "./state.js";

const MOST_SPOKEN = 8;
const BUZZ_MS = 80;

export function tellNews(before, view) {
  if (view.my_turn && view.turn !== before?.turn) Object.assign(state, { character: view.turn, bout: "" });
  if (!before) return;
  const rows = addedRows(before.log, view.log);
  const asks = view.asks.filter((ask) => !before.asks.some(({ text }) => text === ask.text));
  const papers = view.papers.filter((paper) => !before.papers.some(({ text }) => text === paper.text));
  const beats = addedRows(before.story?.so_far ?? [], view.story?.so_far ?? []);
  const isNewTurn = view.turn !== before.turn || view.my_turn !== before.my_turn;

  // At a GM's table, a notice has the reply to the seat's own act.
  const untold = rows.filter(({ by }) => view.duel || !by || by !== view.seat);
  const words = [...untold.slice(-MOST_SPOKEN), ...papers, ...asks].map(({ text }) => text);
  if (isNewTurn && view.my_turn) words.push("It is your turn.");
  else if (isNewTurn && view.turn) words.push(`It is the turn of ${view.turn}.`);
  if (words.length > 0) {
    document.getElementById("news").replaceChildren(...[...new Set(words)].map((text) => h("p", {}, text)));
  }

  const heard = rows.filter(({ tone, by }) => ["talk", "whisper"].includes(tone) && by !== view.seat);
  if (heard.length > 0) state.unread.add("log");
  // Between fights a passage is on the Play tab too, at its top.
  const isOnPlay = ({ kind }) => kind === "passage" && !view.round && !view.story;
  if (papers.some((paper) => !isOnPlay(paper) || state.tab !== "play")) state.unread.add("story");
  const isNewScene = papers.some(isOnPlay) || (view.round > 0 && !before.round);
  if (isNewScene || (hasUrgent(view) && !hasUrgent(before))) showTopOfPlay();
  if (asks.some(({ kind }) => kind !== "waiting") || (isNewTurn && view.my_turn)) beckon();
  if (beats.length > 0 && !view.round) beckon();
  const whisper = heard.findLast(({ tone }) => tone === "whisper");
  // What is whispered is not put up where a neighbour could read it.
  if (whisper && state.tab !== "log") notify("There is a whisper for you in the log.", "whisper");
}

function hasUrgent({ actions }) {
  return actions.some(({ urgent, barred }) => urgent && !barred);
}

function showTopOfPlay() {
  if (state.tab === "play") document.getElementById("play")?.scrollTo({ top: 0 });
}

function beckon() {
  state.unread.add("play");
  showTopOfPlay();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/** Find the rows after those that both logs hold. The oldest drop out, and undo takes back the newest. */
function addedRows(before, after) {
  let longest = 0;
  for (let start = 0; start < before.length; start += 1) {
    let length = 0;
    while (length < after.length && before[start + length]?.text === after[length].text) length += 1;
    longest = Math.max(longest, length);
  }
  return after.slice(longest);
}
