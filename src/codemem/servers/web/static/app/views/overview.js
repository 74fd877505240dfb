// How much is known, of what kinds, and how well it is holding up.
import { html } from "../../vendor/preact.js";
import { isLive, useAnswer } from "../api.js";
import { href } from "../router.js";
import { Pending } from "../ui/basics.js";
import { capital, GRADES, number, plural, TYPES } from "../words.js";
import { Activity } from "./overview/activity.js";
import { Cypher } from "./overview/cypher.js";

export function OverviewView({ summary }) {
  const { data, error } = useAnswer("overview");
  return html`
    <header class="bar"><h1>Overview</h1></header>
    ${data && summary
      ? html`
          <div class="scroller">
            <div class="dashboard">
              <${Totals} ...${data} ...${summary} />
              <${Breakdown}
                title="By type"
                filter="type"
                meanings=${TYPES}
                counts=${data.by_type}
              />
              <${Breakdown}
                title="By status"
                filter="status"
                meanings=${GRADES}
                counts=${data.by_status}
              />
              <${Activity} weeks=${data.activity} />
              ${isLive && html`<${Cypher} />`}
            </div>
          </div>
        `
      : html`<${Pending} error=${error} />`}
  `;
}

function Totals({
  memories,
  stale,
  files,
  files_with_memories: known,
  classes,
  functions,
  by_scope,
}) {
  const scopes = Object.entries(by_scope)
    .sort((a, b) => b[1] - a[1])
    .map(([scope, count]) => `${number(count)} ${scope}`);
  const total = (name, figure, detail, address) => html`
    <a class="card total" href=${address}>
      <span>${name}</span><b>${figure}</b><small>${detail}</small>
    </a>
  `;
  return [
    total("Memories", number(memories), scopes.join(" · ") || "None yet", href("memories")),
    total("To review", number(stale), "A change bears on them", href("review")),
    total(
      "Files with a memory",
      number(known),
      `of ${plural(files, "source file")}`,
      href("map", "", { colour: "memories" }),
    ),
    total(
      "Functions",
      number(functions),
      `and ${plural(classes, "class", "classes")}`,
      href("map"),
    ),
  ];
}

function Breakdown({ title, filter, meanings, counts }) {
  const most = Math.max(1, ...Object.values(counts));
  const row = ([name, meaning]) => html`
    <a
      class="share"
      href=${href("memories", "", { [filter]: name })}
      title=${meaning}
      data-tone=${name}
    >
      <span>${capital(name)}</span>
      <span class="track"><i style=${`width: ${(100 * (counts[name] ?? 0)) / most}%`} /></span>
      <b>${number(counts[name] ?? 0)}</b>
    </a>
  `;
  return html`
    <section class="card half"><h2>${title}</h2>${Object.entries(meanings).map(row)}</section>
  `;
}
