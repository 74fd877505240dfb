// One rule in full: what breaks it, its exceptions, and the code that it speaks of.
import { html } from "../../../vendor/preact.js";
import { isLive } from "../../api.js";
import { act, Action, forget } from "../../memory/actions.js";
import { LinkName, MemoryText } from "../../memory/detail.js";
import { editMemory } from "../../memory/editor.js";
import { amend, href } from "../../router.js";
import { breachRow, makeException } from "../../rules/breaches.js";
import { changeRule } from "../../rules/editor.js";
import { Button, Message, Status } from "../../ui/basics.js";
import { PlaceRow, PlacesCard } from "../../ui/places.js";
import { needsReview, plural, sentence } from "../../words.js";

const UNCHECKED = "Not all of it can be checked here. `codemem check` does so in a whole checkout.";

export function RuleDetail({ rule }) {
  const { memory, standing, findings, exceptions, named } = rule;
  const about = [...memory.links.filter((link) => link.explicit), ...(memory.rule.at ?? [])];
  const finding = ({ link, reason }) => html`
    <div class="banner" data-tone="missing">
      <${Message} text=${`\`${link.stored_as}\`: ${sentence(reason)}`} />
    </div>
  `;
  return html`
    <article class="memory-detail">
      <${MemoryText} memory=${memory} />
      ${isLive && html`<${Actions} rule=${rule} />`}
      ${findings.map(finding)}
      ${needsReview(memory) && html`
        <a class="banner" data-tone="changed" href=${href("review", memory.id)}>
          The code that it is about has changed, or is gone. <b>Review</b>
        </a>
      `}
      ${standing === "not checked" && html`
        <div class="banner" data-tone=""><${Message} text=${UNCHECKED} /></div>
      `}
      ${standing === "holds" && html`
        <p class="banner" data-tone="fresh">
          Nothing is seen to break it${exceptions.length > 0 && ", but for its exceptions"}.
        </p>
      `}
      <${Breaches} heading="Breaches" memory=${memory} breaches=${rule.breaches} base=${rule.base} />
      <${Breaches}
        heading="Possible breaches"
        hint="The graph cannot tell, so these only warn."
        memory=${memory}
        breaches=${rule.possible_breaches}
      />
      <${PlacesCard}
        heading="Exceptions"
        hint="These will not fail."
        items=${exceptions}
        row=${(exception) => html`<${Exception} memory=${memory} ...${exception} />`}
      />
      <${Linked} heading="About" links=${about} otherwise="The whole project" />
      ${named.length > 0 && html`<${Linked} heading="Code that it names" links=${named} />`}
    </article>
  `;
}

const Actions = ({ rule, rule: { memory } }) => html`
  <div class="actions">
    <${Button} icon="Pencil" shortcut="E" onClick=${() => editMemory(memory)}>Edit<//>
    <${Button} icon="ShieldCheck" onClick=${() => changeRule(rule)}>Change demands<//>
    <${Button} icon="StickyNote" href=${href("memories", memory.id)}>Open memory<//>
    <span class="spacer" />
    <${Action}
      memory=${memory}
      icon="Trash2"
      look="quiet danger"
      onClick=${async () => (await forget(memory)) && amend({}, "")}
    >
      Forget
    <//>
  </div>
`;

const Breaches = ({ heading, hint, memory, breaches, base }) => html`
  <${PlacesCard} ...${{ heading, hint }} items=${breaches} row=${breachRow(memory, breaches, base)}>
    ${isLive && breaches.length > 1 && html`
      <${Button} look="quiet" onClick=${() => makeException(memory, breaches, base)}>Allow all<//>
    `}
  <//>
`;

function Exception({ memory, stored, name, place, is_mended: isMended }) {
  const args = { id: memory.id, exception: stored };
  return html`
    <${PlaceRow} place=${place} name=${name} reason=${stored.why}>
      ${stored.times > 1 && html`<small>${plural(stored.times, "time")}</small>`}
      ${stored.unsure && html`
        <span class="status" data-tone="" title="It covers only what the graph cannot tell">Unsure</span>
      `}
      ${isMended && html`
        <span class="status" data-tone="fresh" title="Remove it, so that it stays so">Mended</span>
      `}
      ${isLive && html`
        <${Action}
          memory=${memory}
          icon="X"
          label="Remove exception"
          look="quiet small"
          onClick=${() => act([memory], "drop_exception", args, "Exception removed.")}
        />
      `}
    <//>
  `;
}

/** Among the links may be a rule's patterns and outside names, which have no path. */
function Linked({ heading, links, otherwise }) {
  const row = (link) =>
    link.path
      ? html`<li><${LinkName} link=${link} /><${Status} links=${[link]} /></li>`
      : html`<li><code class="clip">${link.at ?? link.outside}</code></li>`;
  return html`
    <section>
      <h3>${heading}</h3>
      <ul class="links">${links.map(row)}</ul>
      ${!links.length && html`<p class="hint">${otherwise}</p>`}
    </section>
  `;
}
