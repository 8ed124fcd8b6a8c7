// The fields of an action's form, and the arguments that they make.

import { keyOf } from "./actions.js";
import { h } from "./dom.js";
import { draft, keep } from "./state.js";

function draftKey(action, field) {
  return `${keyOf(action)} ${field.name}`;
}

function givenFor(action, field) {
  if (field.kind === "choices") return draft(draftKey(action, field), field.value.split(",").filter(Boolean));
  return draft(draftKey(action, field), field.value);
}

/** Look a choice up among a field's notes or details. Homebrew may call one "constructor". */
function entry(byChoice, choice) {
  return Object.hasOwn(byChoice, choice) && byChoice[choice];
}

function sentFor(action, field) {
  const value = givenFor(action, field);
  if (field.kind !== "choices") return value;
  return value.map((choice) => {
    const detail = entry(field.details, choice);
    return detail ? `${choice}:${givenFor(action, detail)}` : choice;
  });
}

export function fieldArgs(action, fields) {
  const pairs = fields.map((field) => [field.name, sentFor(action, field)]);
  return Object.fromEntries(pairs.filter(([, value]) => value.length > 0));
}

export function forgetFields(action) {
  for (const field of action.fields) {
    for (const each of [field, ...Object.values(field.details)]) keep(draftKey(action, each));
  }
}

export function fieldInput(action, field) {
  const key = draftKey(action, field);
  const value = givenFor(action, field);
  const label = field.required ? field.label : `${field.label} (optional)`;
  if (field.kind === "choice" || field.kind === "choices") {
    const isScale = field.choices.every((choice) => choice.length === 1);
    const legend = h("legend", {}, label);
    return h("fieldset.options", { key, class: isScale && "scale" }, legend, options(action, field));
  }
  const suggestions = `suggestions-${field.name}`;
  const input = h("input", {
    value,
    required: field.required,
    autocomplete: "off",
    // A phone's number pad has no minus sign, which an optional number such as a modifier may need.
    inputmode: field.kind === "number" && field.required && "numeric",
    list: field.choices.length > 0 && suggestions,
    oninput: (event) => keep(key, event.target.value),
  });
  const choices = field.choices.map((choice) => h("option", { value: choice }));
  return h("div.field", { key }, h("label", {}, label, input), h("datalist", { id: suggestions }, choices));
}

/** List a field's choices. Those under headings are folded away, and each fold says what it has taken. */
function options(action, field) {
  const headings = [...new Set(Object.values(field.headings))];
  if (headings.length < 2) return field.choices.map((choice) => option(action, field, choice, false));
  const taken = [givenFor(action, field)].flat();
  return headings.map((heading) => {
    const choices = field.choices.filter((choice) => field.headings[choice] === heading);
    const summary = [heading, choices.filter((choice) => taken.includes(choice)).join(", ")];
    const inputs = choices.map((choice) => option(action, field, choice, true));
    return h(
      "details.heading",
      { key: heading },
      h("summary", {}, summary.filter(Boolean).join(": ")),
      h("div.options", {}, inputs),
    );
  });
}

function option(action, field, choice, isFolded) {
  const key = draftKey(action, field);
  const value = givenFor(action, field);
  const isSeveral = field.kind === "choices";
  const checked = isSeveral ? value.includes(choice) : value === choice;
  const toggle = () => {
    if (isSeveral) keep(key, checked ? value.filter((other) => other !== choice) : [...value, choice]);
    else keep(key, checked && !field.required ? "" : choice);
  };
  const input = h("input", {
    type: isSeveral ? "checkbox" : "radio",
    name: field.name,
    // A browser cannot point at what is missing in a closed fold, so the table says it.
    required: field.required && !isSeveral && !isFolded,
    checked,
    onclick: toggle,
  });
  const tick = h("label.option", { key: choice, class: checked && "checked" }, input, choice);
  // A counter that wrapped to the next row would seem to be another choice's.
  const label = field.repeats
    ? h("span.times", { key: choice }, tick, checked && counter(key, value, choice))
    : tick;
  if (!checked) return label;
  const note = entry(field.notes, choice);
  const detail = entry(field.details, choice);
  return [
    label,
    note && h("p.note", { key: `about ${choice}` }, note),
    detail && h("div.detail", { key: choice }, fieldInput(action, detail)),
  ];
}

function counter(key, value, choice) {
  const step = (words, sign, next) =>
    h("button", { type: "button", "aria-label": `${words} ${choice}`, onclick: () => keep(key, next) }, sign);
  const last = value.lastIndexOf(choice);
  const fewer = value.filter((_, place) => place !== last);
  return [
    step("One less", "−", fewer),
    h("output", {}, `×${value.filter((other) => other === choice).length}`),
    step("One more", "+", [...value, choice]),
  ];
}
