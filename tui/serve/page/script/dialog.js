// Finishes an action: its target, its fields, its points, or a last yes.

import { everyAction, keyOf, odds, perform } from "./actions.js";
import { h } from "./dom.js";
import { fieldArgs, fieldInput, forgetFields } from "./fields.js";
import { likeness, list, mark } from "./parts.js";
import { allocator, pointsLeft, sharedArgs } from "./share.js";
import { change, line, once, state } from "./state.js";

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
  const values = { ...fieldArgs(action, ownFields(action)), ...(action.share && sharedArgs(action.share)) };
  if (!(await perform(action, { ...target?.args, ...values }))) return;
  if (state.opened && keyOf(state.opened) === keyOf(action)) change({ opened: null });
  forgetFields(action);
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
