// A memory in full, with its links and what can be done to it.
import { html } from "../../vendor/preact.js";
import { codeHref, href } from "../router.js";
import { RuleOf } from "../rules/demands.js";
import { Button, KindIcon, Message, Status } from "../ui/basics.js";
import { Markdown } from "../ui/markdown.js";
import { ago, capital, dateOf, gradeOf, GRADES, nameOf, needsReview, plainText, RETIRED, sentence } from "../words.js";
import { Action, confirm, forget, markDone, restore, share, unlink } from "./actions.js";
import { Attachments } from "./attachments.js";
import { Byline, isEditable, Labels } from "./card.js";
import { editMemory } from "./editor.js";
import { linkMemory } from "./linker.js";

export const MemoryText = ({ memory }) => html`
  <div class="memory-text">
    <${Labels} memory=${memory} />
    ${memory.title && html`<h2>${plainText(memory.title)}</h2>`}
    <${Markdown} text=${memory.content} />
    <${RuleOf} memory=${memory} />
    <p class="hint"><${Byline} memory=${memory} /></p>
  </div>
`;

export const MemoryDetail = ({ memory, onForgotten }) => html`
  <article class="memory-detail">
    <${MemoryText} memory=${memory} />
    ${isEditable(memory) && html`<${Actions} memory=${memory} onForgotten=${onForgotten} />`}
    ${memory.retired && html`<${Retirement} ...${memory} />`}
    ${memory.retired === "forgotten" && html`
      <div class="actions">
        <${Action} memory=${memory} look="primary" onClick=${() => restore(memory)}>Restore<//>
      </div>
    `}
    ${needsReview(memory) && html`
      <a class="banner" data-tone=${gradeOf(memory.links)} href=${href("review", memory.id)}>
        <${Message} text=${doubtAbout(memory)} /> <b>Review</b>
      </a>
    `}
    <${Attachments} memory=${memory} />
    <section>
      <h3>Linked code</h3>
      <ul class="links">
        ${memory.links.map((link) => html`<${LinkRow} memory=${memory} link=${link} />`)}
      </ul>
      ${!memory.links.length && html`<p class="hint">None, so only a search finds this memory.</p>`}
    </section>
    <section>
      <h3>Details</h3>
      <${Facts} memory=${memory} />
    </section>
  </article>
`;

function doubtAbout({ links }) {
  const link = links.find((each) => each.explicit && each.doubtful);
  return sentence(link.reason ?? GRADES[gradeOf([link])]);
}

const Retirement = ({ retired, superseded_by: successor }) => html`
  <a class="banner" data-tone="" href=${successor && href("memories", successor)}>
    ${RETIRED[retired]}, so it is no longer recalled. ${successor && html`<b>Open the newer one</b>`}
  </a>
`;

function Actions({ memory, onForgotten }) {
  const isPending = memory.type === "prospective" && !memory.done;
  return html`
    <div class="actions">
      <${Button} icon="Pencil" shortcut="E" onClick=${() => editMemory(memory)}>Edit<//>
      <${Button} icon="Link" onClick=${() => linkMemory(memory)}>Link to code<//>
      ${memory.scope !== "team" && html`
        <${Action} memory=${memory} icon="Users" onClick=${() => share(memory)}>Share with team<//>
      `}
      ${isPending && html`
        <${Action} memory=${memory} icon="Check" onClick=${() => markDone(memory)}>Mark done<//>
      `}
      ${memory.captured && html`
        <${Action} memory=${memory} icon="Check" onClick=${() => confirm(memory)}>Confirm<//>
      `}
      <span class="spacer" />
      <${Action}
        memory=${memory}
        icon="Trash2"
        look="quiet danger"
        onClick=${async () => (await forget(memory)) && onForgotten()}
      >
        Forget
      <//>
    </div>
  `;
}

export function LinkName({ link }) {
  const kind = link.symbol ? "definition" : link.path.endsWith("/") ? "folder" : "file";
  return html`
    <a
      class="link-name"
      href=${gradeOf([link]) === "missing" ? null : codeHref(link)}
      title=${link.why}
    >
      <${KindIcon} kind=${kind} />
      <code class="clip">${nameOf(link)}</code>
      <small class="clip">
        ${link.symbol && link.path}${link.symbol && link.line && `:${link.line}`}
      </small>
    </a>
  `;
}

const LinkRow = ({ memory, link }) => html`
  <li>
    <${LinkName} link=${link} />
    ${!link.explicit && html`<small title=${link.why}>mentioned</small>`}
    <${Status} links=${[link]} />
    ${isEditable(memory) && html`
        <${Action}
          memory=${memory}
          icon="X"
          label="Remove link"
          look="quiet small"
          onClick=${() => unlink(memory, link)}
        />
    `}
  </li>
`;

function Facts({ memory }) {
  const when = (time) => time && html`<time title=${time}>${ago(time)}</time>`;
  const tag = (name) =>
    html`<a class="tag" href=${href("memories", "", { tags: name })}>${name}</a>`;
  const facts = [
    ["Why it came up", memory.why],
    ["Type", capital(memory.type)],
    ["Scope", capital(memory.scope)],
    ["Tags", memory.tags.length > 0 && memory.tags.map(tag)],
    ["Importance", String(memory.importance)],
    ["Key", memory.key],
    ...Object.entries(memory.context),
    ["Source", memory.source],
    ["Edited", when(memory.updated_at)],
    ["Confirmed", when(memory.confirmed_at)],
    ["Due", memory.due_at && dateOf(memory.due_at)],
    ["Expires", memory.expires_at && dateOf(memory.expires_at)],
    ["Id", html`<code>${memory.id}</code>`],
  ];
  const fact = ([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`;
  return html`<dl class="facts">${facts.map(fact)}</dl>`;
}
