// Shares out points among parts. The plan stays on this device, apart from what is sent.

import { h } from "./dom.js";
import { large, switcher } from "./parts.js";
import { draft, keep } from "./state.js";

function planKey(share) {
  return `plan ${share.total} ${share.parts.map((part) => part.name)}`;
}

function planOf(share) {
  const kept = draft(planKey(share), {});
  const pointsOf = (part) =>
    part.fixed ? part.value : Math.max(part.least, kept.points?.[part.name] ?? part.value);
  return {
    points: Object.fromEntries(share.parts.map((part) => [part.name, pointsOf(part)])),
    pick: share.pick_one.includes(kept.pick) ? kept.pick : share.pick_one[0],
  };
}

export function pointsLeft(share) {
  return Object.values(planOf(share).points).reduce((left, points) => left - points, share.total);
}

export function sharedArgs(share) {
  const { points, pick } = planOf(share);
  const isSent = ({ name, fixed }) => !fixed && (name === pick || !share.pick_one.includes(name));
  return Object.fromEntries(share.parts.filter(isSent).map(({ name }) => [name, String(points[name])]));
}

export function allocator(share) {
  const plan = planOf(share);
  const left = pointsLeft(share);
  const pickable = share.parts.filter((part) => share.pick_one.includes(part.name));
  const pick = (label) =>
    keep(planKey(share), { ...plan, pick: pickable.find((part) => part.label === label).name });
  const picked = pickable.find((part) => part.name === plan.pick);
  return [
    presets(share, plan),
    share.parts.map((part) => dial(share, plan, part)),
    h("p.left", { role: "status", class: left !== 0 && "due" }, leftInWords(left, share.total)),
    pickable.length > 1 && h("p.label", {}, "Announce one. The others stay on this device."),
    switcher(
      "Announce",
      pickable.map((part) => part.label),
      picked?.label,
      pick,
    ),
  ];
}

function leftInWords(left, total) {
  if (left === 0) return `All ${total} points are placed.`;
  return left > 0 ? `${left} left to place.` : `${-left} too many. Take some away.`;
}

function presets(share, plan) {
  const isPlanned = ({ points }) => Object.keys(points).every((name) => plan.points[name] === points[name]);
  const chosen = share.presets.find(isPlanned);
  const choose = (title) => {
    const { points, pick } = share.presets.find((preset) => preset.title === title);
    keep(planKey(share), { points, pick: pick || plan.pick });
  };
  const titles = share.presets.map(({ title }) => title);
  return [
    switcher("Ready builds", titles, chosen?.title, choose),
    h("p.note.build", {}, chosen?.about ?? "A build of your own."),
  ];
}

function dial(share, plan, part) {
  const points = plan.points[part.name];
  const set = (wanted) => {
    const allowed = Math.max(part.least, Math.min(share.total, wanted));
    keep(planKey(share), { ...plan, points: { ...plan.points, [part.name]: allowed } });
  };
  const step = (sign, words, by) =>
    h(
      "button.step",
      { key: sign, type: "button", "aria-label": `${words} ${part.label}`, onclick: () => set(points + by) },
      sign,
    );
  const left = pointsLeft(share);
  const balance = {
    type: "button",
    "aria-label": `Balance with ${part.label}`,
    onclick: () => set(points + left),
  };
  const slider = { type: "range", min: 0, max: share.total, value: points, "aria-label": part.label };
  return h(
    "fieldset.dial",
    { key: part.name, "data-label": part.label, disabled: part.fixed },
    h("b", {}, part.label, part.fixed && h("span.note", {}, " announced")),
    left !== 0 && !part.fixed && h("button.balance", balance, left > 0 ? `+${left}` : `−${-left}`),
    large(points),
    step("−", "Less", -1),
    h("input", { ...slider, oninput: (event) => set(Number(event.target.value)) }),
    step("+", "More", 1),
  );
}
