// What the page holds besides the view: the reader's choices, what they have typed, and the way to act.

import { Line } from "./line.js";

const DOUBLE_TAP_MS = 400;
const NOTICE_MS = 5000;
const MOST_BYTES = 16000;

export const token = location.hash.slice(1);
export const line = new Line(token, redraw);

export const state = {
  tab: "play",
  /** The tabs that have something new. */
  unread: new Set(),
  /** The names of the chosen character and duel, where there are several. */
  character: "",
  bout: "",
  /** The action whose dialog is open, and the title of the target that was picked in it. */
  opened: null,
  target: "",
  notice: null,
  /** True just after a tap, when a second one would land on whatever has taken the first one's place. */
  settling: false,
};

export function redraw() {
  document.dispatchEvent(new Event("redraw"));
}

export function change(changes) {
  Object.assign(state, changes);
  redraw();
}

// A phone may throw away a tab in the background, so typed text is stored as well.
const drafts = new Map(stored());

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(token)) ?? [];
  } catch {
    return [];
  }
}

export function draft(key, otherwise = "") {
  return drafts.get(key) ?? otherwise;
}

/** Keep what was typed or picked. With no value, forget it. */
export function keep(key, value) {
  if (value === undefined) drafts.delete(key);
  else drafts.set(key, value);
  try {
    sessionStorage.setItem(token, JSON.stringify([...drafts]));
  } catch {
    // Storage is turned off or full, and drafts then last as long as the page.
  }
  redraw();
}

/** Show a sentence. Bad news stays until it is tapped or the next act is sent. */
export function notify(text, tone = "plain") {
  const notice = { text, tone };
  change({ notice });
  if (tone === "bad") return;
  setTimeout(() => state.notice === notice && change({ notice: null }), NOTICE_MS);
}

/** Wrap a handler so that a double tap runs it once, and runs no other. */
export function once(handler) {
  return (event) => {
    event.preventDefault();
    if (state.settling) return;
    state.settling = true;
    setTimeout(() => change({ settling: false }), DOUBLE_TAP_MS);
    handler(event);
    redraw();
  };
}

/** Send an act and return its acknowledgement, having said why if it did not count. */
export async function send(verb, args, { onAnyView = false } = {}) {
  const obstacle = obstacleTo(args);
  if (obstacle) {
    notify(obstacle, "bad");
    return { refused: obstacle };
  }
  const { epoch } = line.update;
  const acknowledged = line.act(verb, args);
  change({ notice: null });
  const ack = await acknowledged;
  // After a restart nobody knows whether it counted, so it is not sent again.
  if (ack.stale && onAnyView && line.update.epoch === epoch) return send(verb, args, { onAnyView });
  if (ack.ok) redraw();
  else notify(ack.refused ?? ack.stale, "bad");
  return ack;
}

function obstacleTo(args) {
  if (line.status !== "live") return "That was not sent, since the table is out of reach.";
  if (line.isBusy) return "That was not sent, since the table has yet to answer your last act.";
  if (new Blob([JSON.stringify(args)]).size > MOST_BYTES) return "That is too long to send. Shorten it.";
  return "";
}
