// Joins the table, and draws the page again whenever anything changes.

import { dialogContent } from "./dialog.js";
import { h, update } from "./dom.js";
import { centerTheActor, fitTelevision, retryPictures } from "./fitting.js";
import { tellNews } from "./news.js";
import { doorstep, page } from "./page.js";
import { loadLetters } from "./parts.js";
import { change, line, redraw, state, token } from "./state.js";

const NO_TOKEN = "This link has no invitation in it. Scan the host's code again, or ask for the whole link.";
const NO_ANSWER = "The table does not answer. Check that you are on the host's network.";
const LOST = "The table is out of reach, so this may be out of date.";

const dialog = document.getElementById("dialog");
let told = null;

function draw() {
  const view = line.status === "ended" ? null : line.update?.view;
  const before = told;
  const isNew = view && view !== before;
  if (isNew) {
    told = view;
    tellNews(before, view);
  }
  state.unread.delete(state.tab);
  const focused = document.activeElement;
  const panel = focused.closest(".panel");

  document.title = view?.my_turn ? "▶ Your turn · Runetable" : "Runetable";
  document.body.classList.toggle("settling", state.settling);
  document.body.classList.toggle("busy", line.isBusy);
  document.body.classList.toggle("lost", line.status === "lost");
  update(
    document.getElementById("line"),
    view && line.status === "lost" && `${line.reason || LOST} Trying again…`,
  );
  update(document.getElementById("page"), view ? page(view) : doorstep(whyNoTable()));
  drawDialog(view);
  drawNotice();
  if (isNew) {
    centerTheActor();
    retryPictures();
    fitTelevision();
  }

  // An element loses the focus when it moves or goes, and a screen reader would start again from the top.
  if (document.activeElement === document.body && focused !== document.body) {
    const fallback = dialog.open ? dialog.querySelector("h2") : (panel ?? document.getElementById("play"));
    (focused.isConnected ? focused : fallback)?.focus({ preventScroll: true });
  }
}

function whyNoTable() {
  if (!token) return NO_TOKEN;
  if (line.status === "ended") return line.reason;
  return line.status === "lost" ? `${line.reason || NO_ANSWER} Trying again…` : "Joining the table…";
}

function drawDialog(view) {
  const isWanted = Boolean(view && state.opened);
  if (!isWanted && dialog.open) dialog.close();
  update(dialog, isWanted && dialogContent(view));
  if (isWanted && !dialog.open) dialog.showModal();
}

function drawNotice() {
  const { notice } = state;
  const dismiss = () => change({ notice: null });
  const shown =
    notice &&
    !dialog.open &&
    h("button", { type: "button", class: notice.tone, onclick: dismiss }, notice.text);
  update(document.getElementById("notice"), shown);
}

async function dress() {
  try {
    await loadLetters();
    redraw();
    fitTelevision();
  } catch {
    // Large words stay plain text, and the line says that the table is out of reach.
  }
}

document.addEventListener("redraw", draw);
dialog.addEventListener("close", () => !dialog.open && change({ opened: null }));
dialog.addEventListener("click", (event) => event.target === dialog && !state.settling && dialog.close());
window.addEventListener("hashchange", () => location.reload());
window.addEventListener("resize", fitTelevision);
setInterval(() => document.querySelector(".clock") && redraw(), 1000);
if (token) {
  document.addEventListener("visibilitychange", () => !document.hidden && line.wake());
  window.addEventListener("online", () => line.wake());
  line.connect();
}
draw();
dress();
