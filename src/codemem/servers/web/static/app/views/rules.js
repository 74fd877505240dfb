// The rules, the broken ones first, beside the chosen one.
import { html, useRef } from "../../vendor/preact.js";
import { isLive, useSlowAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { MemoryRow } from "../memory/card.js";
import { editMemory } from "../memory/editor.js";
import { amend, href } from "../router.js";
import { newRule } from "../rules/editor.js";
import { Button, Empty, Pending } from "../ui/basics.js";
import { Working } from "../ui/places.js";
import { capital, number } from "../words.js";
import { RuleDetail } from "./rules/detail.js";

const TONES = {
  broken: "missing",
  "matches nothing": "missing",
  "may be broken": "changed",
  holds: "fresh",
};

export function RulesView({ path: id }) {
  const { data: rules, error, isBehind } = useSlowAnswer("rules");
  // Mending a rule moves it down the list, and must not put another in its place.
  const last = useRef();
  const named = rules?.find(({ memory }) => memory.id === (id || last.current));
  const chosen = named ?? (id ? undefined : rules?.[0]);
  last.current = chosen?.memory.id;
  const neighbour = (step) => rules?.[rules.indexOf(chosen) + step];
  const move = (step) => neighbour(step) && amend({}, neighbour(step).memory.id);
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    e: isLive && chosen && (() => editMemory(chosen.memory)),
  });

  const broken = rules?.filter(({ standing }) => standing === "broken").length;
  const row = (rule) => html`
    <${MemoryRow}
      key=${rule.memory.id}
      memory=${rule.memory}
      address=${href("rules", rule.memory.id)}
      isCurrent=${rule === chosen}
    >
      <span class="status" data-tone=${TONES[rule.standing] ?? ""}>${capital(rule.standing)}</span>
    <//>
  `;
  return html`
    <header class="bar">
      <h1>Rules</h1>
      <span class="hint clip spacer">
        ${broken > 0 && `${number(broken)} of ${number(rules.length)} broken`}
      </span>
      ${rules && isBehind && html`<span class="loading" role="status" aria-label="Checking" />`}
      ${isLive && html`<${Button} icon="Plus" onClick=${newRule}>New rule<//>`}
    </header>
    ${error && html`<${Pending} error=${error} />`}
    ${!rules && !error && html`<${Working}>Checking the rules<//>`}
    ${rules?.length === 0 && html`<${Nothing} />`}
    ${rules?.length > 0 && html`
      <div class="panes">
        <nav class="list" aria-label="Rules">${rules.map(row)}</nav>
        <div class="scroller" key=${chosen?.memory.id}>
          ${chosen ? html`<${RuleDetail} rule=${chosen} />` : !isBehind && html`<${NoRule} id=${id} />`}
        </div>
      </div>
    `}
  `;
}

const Nothing = () => html`
  <${Empty} icon="ShieldCheck" title="No rules yet">
    <p>A rule is a memory that fails the change which breaks it.</p>
    ${isLive && html`
      <${Button} icon="Lightbulb" look="primary" href=${href("suggestions")}>See what is suggested<//>
    `}
  <//>
`;

const NoRule = ({ id }) => html`
  <${Empty} icon="ShieldCheck" title="That is no rule in force">
    <${Button} href=${href("memories", id)}>Look for the memory<//>
  <//>
`;
