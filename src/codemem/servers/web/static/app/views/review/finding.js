// One stale link: its diff, or the code as it is now, or where it may have gone.
import { html } from "../../../vendor/preact.js";
import { useAnswer } from "../../api.js";
import { Action, relink, unlink } from "../../memory/actions.js";
import { isEditable } from "../../memory/card.js";
import { LinkName } from "../../memory/detail.js";
import { linkMemory } from "../../memory/linker.js";
import { Button, Message, Status } from "../../ui/basics.js";
import { CodeLine, tokenLines } from "../../ui/syntax.js";
import { gradeOfLink, nameOf, sentence } from "../../words.js";
import { FileProblem } from "../code/remarks.js";

const LOOK_OF_SIGN = { "+": "added", "-": "removed" };
const LONGEST_OPEN = 4000; // In characters. A longer diff waits for a click.

function Finding({ memory, link, diff, since, reason, lines, cause }) {
  const isMissing = link.status === "missing";
  const isHidden = gradeOfLink(link) === "syntax error";
  const file = useAnswer("file", isMissing && !isHidden ? null : { path: link.path }).data;
  function body() {
    if (isHidden) return html`<p>Mend that first: the code may still be there.</p>`;
    if (isMissing) return html`<${Missing} memory=${memory} link=${link} />`;
    const shown = (text) => html`<${Diff} diff=${text} language=${file?.language} />`;
    const whole = diff && html`
      <details open=${diff.length < LONGEST_OPEN}>
        <summary>The whole change</summary>${shown(diff)}
      </details>
    `;
    if (lines.length) return [shown(lines.join("\n")), whole];
    return diff ? shown(diff) : html`<${AsItIsNow} file=${file} link=${link} />`;
  }
  return html`
    <section class="card finding">
      <header>
        <${LinkName} link=${link} />
        ${since && html`<small>since <code>${since.slice(0, 7)}</code></small>`}
        <${Status} links=${[link]} />
        ${isEditable(memory) && html`
          <${Button}
            icon="Link"
            label=${`Relink ${nameOf(link)}`}
            look="quiet small"
            onClick=${() => linkMemory(memory, link)}
          />
        `}
      </header>
      ${file?.problem && html`<${FileProblem} file=${file} />`}
      ${!isMissing && html`<${Message} text=${sentence(reason)} />`}
      ${cause && html`<p class="hint">Caused by ${cause}.</p>`}
      ${body()}
    </section>
  `;
}

const Line = ({ sign, tokens }) => html`
  <div class=${`line ${LOOK_OF_SIGN[sign] ?? ""}`}>
    <span class="number" data-number=${sign} /><${CodeLine} tokens=${tokens} />
  </div>
`;

function Diff({ diff, language }) {
  const lines = diff.replace(/^--- .*\n\+\+\+ .*\n@@.*\n/, "").split("\n");
  // A hunk may begin inside a string, so each line is coloured by itself.
  function line(text) {
    if (text.startsWith("@@")) return html`<div class="line gap">⋯</div>`;
    if (!/^[-+ ]/.test(text)) return html`<div class="line gap">${text}</div>`;
    return html`<${Line} sign=${text[0]} tokens=${tokenLines(text.slice(1), language)[0]} />`;
  }
  return html`<div class="diff">${lines.map(line)}</div>`;
}

function AsItIsNow({ file, link }) {
  const definition = file?.definitions.find((each) => each.line === link.line);
  const source =
    definition && file.text.split("\n").slice(definition.first_line - 1, definition.last_line);
  const lines = source ? tokenLines(source.join("\n"), file.language) : [];
  return html`
    <p>There is no earlier version to compare with.${source && " This is the code now."}</p>
    ${source && html`
      <div class="diff">${lines.map((tokens) => html`<${Line} sign="" tokens=${tokens} />`)}</div>
    `}
  `;
}

function Missing({ memory, link }) {
  const candidate = (target) => html`
    <li>
      <code class="clip spacer">${target}</code>
      ${isEditable(memory) && html`
        <${Action} memory=${memory} icon="Link" onClick=${() => relink(memory, link, target)}>
          Link here
        <//>
      `}
    </li>
  `;
  return html`
    <p>
      This code is gone. ${link.candidates.length ? "It may have become:" : "Nothing resembles it."}
    </p>
    <div class="ways-out">
      <ul class="links">${link.candidates.map(candidate)}</ul>
      ${isEditable(memory) && html`
        <${Action} memory=${memory} icon="X" onClick=${() => unlink(memory, link)}>
          Keep the memory, and drop this link
        <//>
      `}
    </div>
  `;
}

/** All that changed under a memory, with what bears on it first. */
export const Findings = ({ memory, findings }) =>
  findings
    .toSorted((a, b) => b.link.doubtful - a.link.doubtful)
    .map((each) => html`<${Finding} memory=${memory} ...${each} />`);
