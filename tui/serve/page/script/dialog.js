// Finishes an action: its target, its fields, its points, or a last yes.

import { everyAction, keyOf, odds, perform } from "./actions.js";
import { h } from "./dom.js";
import { likeness, list, mark } from "./parts.js";
import { allocator, pointsLeft, sharedArgs } from "./share.js";
import { change, draft, keep, line, once, state } from "./state.js";

export function dialogContent(view) {
  const current = everyAction(view).find((action) => keyOf(action) === keyOf(state.opened));
  const action = current ?? state.opened;
  const obstacle = current ? current.barred : "The table has moved on, and this can no longer be done.";
  const fault = obstacle || (state.notice?.tone === "bad" && state.notice.text);
  const targets = list("div.targets", action.targets, (target) => targetButton(view, action, target));
  const inputs = [
    action.share && allocator(action.share),
    ownFields(action).map((field) => fieldInput(action, field)),
  ];
  const close = { type: "button", "aria-label": "Close", onclick: () => change({ opened: null }) };
  return h(
    "form.finish",
    { key: keyOf(action), onsubmit: once(() => finish(action, pickedTarget(action))) },
    h(
      "header",
      {},
      h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, action.title),
      h("button.close", close, mark("×")),
    ),
    h("p.note", {}, [action.who, action.note].filter(Boolean).join(" · ")),
    h(
      "fieldset.body",
      { disabled: Boolean(obstacle) },
      action.confirm && h("p.question", {}, action.confirm),
      endsAtTarget(action) ? [inputs, targets] : [targets, inputs],
    ),
    h(
      "footer",
      {},
      h(
        "p.fault",
        { role: "alert" },
        fault || (line.status !== "live" && "The table is out of reach. Trying again…"),
      ),
      !endsAtTarget(action) &&
        h(
          "button.submit",
          { disabled: Boolean(obstacle || lacking(action)) },
          lacking(action) || action.title,
        ),
    ),
  );
}

/** With nothing more that must be given, a tap on a target is the last one. */
function endsAtTarget({ targets, fields, share, confirm }) {
  return targets.length > 0 && !share && !confirm && !fields.some((field) => field.required);
}

function pickedTarget({ targets }) {
  return targets.length === 1 ? targets[0] : targets.find((target) => target.title === state.target);
}

/** Say what must be done before it can be sent. */
function lacking(action) {
  if (action.targets.length > 0 && !pickedTarget(action)) return "Choose from the list first";
  const left = action.share ? pointsLeft(action.share) : 0;
  if (left === 0) return "";
  return left > 0 ? `Place ${left} more` : `Take away ${-left}`;
}

async function finish(action, target) {
  if (action.targets.length > 0 && !target) return;
  const values = { ...fieldArgs(action), ...(action.share && sharedArgs(action.share)) };
  if (!(await perform(action, { ...target?.args, ...values }))) return;
  if (state.opened && keyOf(state.opened) === keyOf(action)) change({ opened: null });
  for (const field of action.fields) keep(draftKey(action, field));
}

function targetButton(view, action, target) {
  const isLast = endsAtTarget(action);
  return h(
    "button.target",
    {
      key: target.title,
      type: "button",
      "aria-pressed": !isLast && `${target === pickedTarget(action)}`,
      onclick: isLast ? once(() => finish(action, target)) : () => change({ target: target.title }),
    },
    likeness(view, target.title),
    h("span.words", {}, h("b", {}, target.title), " ", h("span.note", {}, target.note)),
    " ",
    odds(target.chances),
  );
}

/** List the fields that the sharing out of points does not fill. */
function ownFields({ fields, share }) {
  return fields.filter((field) => !share?.parts.some((part) => part.name === field.name));
}

function draftKey(action, field) {
  return `${keyOf(action)} ${field.name}`;
}

function givenFor(action, field) {
  if (field.kind === "choices") return draft(draftKey(action, field), field.value.split(",").filter(Boolean));
  return draft(draftKey(action, field), field.value);
}

function fieldArgs(action) {
  const pairs = ownFields(action).map((field) => [field.name, givenFor(action, field)]);
  return Object.fromEntries(pairs.filter(([, value]) => value.length > 0));
}

function fieldInput(action, field) {
  const key = draftKey(action, field);
  const value = givenFor(action, field);
  const label = field.required ? field.label : `${field.label} (optional)`;
  if (field.kind === "choice" || field.kind === "choices") {
    const options = field.choices.map((choice) => option(field, choice, key, value));
    const isScale = field.choices.every((choice) => choice.length === 1);
    return h("fieldset.options", { key, class: isScale && "scale" }, h("legend", {}, label), options);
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

function option(field, choice, key, value) {
  const isSeveral = field.kind === "choices";
  const checked = isSeveral ? value.includes(choice) : value === choice;
  const toggle = () => {
    if (isSeveral) keep(key, checked ? value.filter((other) => other !== choice) : [...value, choice]);
    else keep(key, checked && !field.required ? "" : choice);
  };
  const input = h("input", {
    type: isSeveral ? "checkbox" : "radio",
    name: field.name,
    required: field.required && !isSeveral,
    checked,
    onclick: toggle,
  });
  const note = checked && Object.hasOwn(field.notes, choice) && field.notes[choice];
  return [
    h("label.option", { key: choice, class: checked && "checked" }, input, choice),
    note && h("p.note", { key: `about ${choice}` }, note),
  ];
}
