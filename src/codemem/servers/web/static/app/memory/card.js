// A memory in brief: in a list, or in the margin of its code.
import { html } from "../../vendor/preact.js";
import { isLive } from "../api.js";
import { href } from "../router.js";
import { RuleMark, RuleOf } from "../rules/demands.js";
import { Button, Icon, keepInSight, Status } from "../ui/basics.js";
import { Markdown } from "../ui/markdown.js";
import {
  ago,
  baseName,
  capital,
  dateOf,
  gradeOf,
  gradeOfLink,
  isOverdue,
  linesIn,
  nameOf,
  needsReview,
  plainText,
  SCOPES,
  TYPES,
} from "../words.js";
import { editMemory } from "./editor.js";

export const isEditable = (memory) =>
  isLive && memory.scope !== "derived" && memory.retired !== "forgotten";

/** A memory's kind, with its scope and status unless they are the usual ones. */
export const Labels = ({ memory, links = memory.links, children }) => html`
  <div class="labels">
    ${memory.rule && html`<${RuleMark} />`}
    <span
      class="kind"
      hidden=${Boolean(memory.rule) && (memory.category ?? "rule") === "rule"}
      data-tone=${memory.type}
      title=${`${memory.type}: ${TYPES[memory.type]}`}
    >
      ${capital(memory.category ?? memory.type)}
    </span>
    ${memory.scope !== "team" && html`
      <span class="scope" title=${SCOPES[memory.scope]}>
        <${Icon} name=${memory.source ? "GitCommitHorizontal" : "Lock"} />
        ${capital(memory.scope)}
      </span>
    `}
    ${memory.captured && html`
      <span class="status" data-tone="" title="Picked up by a rule, and not yet confirmed">
        Captured
      </span>
    `}
    ${memory.retired && html`<span class="status" data-tone="">${capital(memory.retired)}</span>`}
    ${isOverdue(memory) && html`<span class="status" data-tone="missing">Overdue</span>`}
    ${gradeOf(links) !== "fresh" && !memory.retired && html`<${Status} links=${links} />`}
    <span class="spacer" />
    ${children}
  </div>
`;

const timeOf = ({ due_at: due, retired, created_at: written }) =>
  due && !retired ? `Due ${dateOf(due)}` : written && ago(written);

export function MemoryRow({ memory, address = href("memories", memory.id), isCurrent = false, children }) {
  const [first, ...others] = memory.links;
  return html`
    <a
      class=${memory.retired ? "memory-row retired" : "memory-row"}
      href=${address}
      aria-current=${isCurrent}
      ref=${isCurrent ? keepInSight : null}
    >
      <${Labels} memory=${memory}>
        ${children ?? html`<time>${timeOf(memory)}</time>`}
      <//>
      ${memory.title && html`<b class="clip">${plainText(memory.title)}</b>`}
      <p>${plainText(memory.content)}</p>
      ${first && html`
        <small class="clip">
          ${first.symbol ? nameOf(first) : baseName(first.path)}${others.length > 0 && ` +${others.length}`}
        </small>
      `}
    </a>
  `;
}

/** What a note is about, since a long one reaches past the end of a short function. */
function subjectOf(link) {
  const { symbol, explicit } = link;
  const relation = gradeOfLink(link) === "missing" ? "Was on" : explicit ? "On" : "Mentions";
  if (linesIn(symbol)) return `${relation} lines ${linesIn(symbol)}`;
  return html`${relation} ${symbol ? html`<code>${symbol}</code>` : "this file"}`;
}

export function Note({ memory, link, isChosen }) {
  return html`
    <aside class="note" tabindex="-1" data-tone=${memory.type} aria-current=${isChosen}>
      <${Labels} memory=${memory} links=${[link]}>
        ${isEditable(memory) && html`
            <${Button}
              icon="Pencil"
              label="Edit"
              look="quiet small"
              onClick=${() => editMemory(memory)}
            />
        `}
        <${Button}
          icon="ArrowRight"
          label="Open"
          look="quiet small"
          href=${href("memories", memory.id)}
        />
      <//>
      <small class="subject clip">${subjectOf(link)}</small>
      ${memory.title && html`<h3>${plainText(memory.title)}</h3>`}
      <${Markdown} text=${memory.content} />
      ${memory.attachments.map(({ name }) => html`<a class="clip" href=${href("memories", memory.id)}>+ ${name}</a>`)}
      <${RuleOf} memory=${memory} />
      <footer>
        <span class="clip"><${Byline} memory=${memory} /></span>
        ${needsReview(memory) && html`<a href=${href("review", memory.id)}>Review</a>`}
      </footer>
    </aside>
  `;
}

export function Byline({ memory }) {
  const who = [memory.author, memory.agent].filter(Boolean).join(" via ");
  return [who, memory.created_at && ago(memory.created_at)].filter(Boolean).join(" · ");
}
