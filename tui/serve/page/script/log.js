// The log, and the box in which a player talks or whispers.

import { h } from "./dom.js";
import { mark, switcher } from "./parts.js";
import { draft, keep, once, send } from "./state.js";

const MARKS = { good: "●", bad: "▼", note: "◆", talk: "“", whisper: "“" };
const TO_ALL = "To the table";
const TO_GM = "Whisper to the GM";

export function log(view) {
  const row = ({ text, tone, by }, index) =>
    h(
      "li",
      { key: text, class: tone },
      mark(MARKS[tone] ?? ""),
      h(
        "span.words",
        {},
        text,
        by && by !== view.log[index - 1]?.by && !text.includes(by) && h("span.note", {}, ` (${by})`),
      ),
    );
  const rows =
    view.log.length > 0 ? h("ol", {}, view.log.map(row)) : h("p.empty", {}, "Nothing has happened yet.");
  return [
    h("h2", {}, "Log"),
    h("div.log", { tabindex: 0, role: "group", "aria-label": "Lines of the log" }, rows),
    view.seat && talkBox(),
  ];
}

function talkBox() {
  const hearer = draft("hearer", TO_ALL);
  const input = h("input", {
    value: draft("talk"),
    "aria-label": "Your words",
    placeholder: hearer === TO_GM ? "Only the GM will read this" : "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: (event) => keep("talk", event.target.value),
  });
  return h(
    "form.talk",
    { class: hearer === TO_GM && "whisper", onsubmit: once(() => talk(hearer)) },
    switcher("Who hears it", [TO_ALL, TO_GM], hearer, (chosen) => keep("hearer", chosen)),
    input,
    h("button.submit", {}, "Send"),
  );
}

async function talk(hearer) {
  const text = draft("talk");
  if (!text.trim()) return;
  const [verb, args] = hearer === TO_GM ? ["whisper", { name: "GM", text }] : ["say", { text }];
  const ack = await send(verb, args, { onAnyView: true });
  // Whatever was typed while it was on its way stays.
  if (ack.ok && draft("talk").startsWith(text)) keep("talk", draft("talk").slice(text.length).trimStart());
}
