// One box that finds files, definitions, lines and memories.
import { h, html, useState } from "../../vendor/preact.js";
import { useAnswer, useSettled } from "../api.js";
import { codeHref, go, href } from "../router.js";
import { Problem } from "../ui/basics.js";
import { Chooser, useCodeChoices } from "../ui/chooser.js";
import { closeDialog, Dialog, openDialog } from "../ui/dialog.js";
import { capital, headline } from "../words.js";

const MOST_MEMORIES = 5;
const MOST_LINES = 2;

export const openPalette = () => openDialog(html`<${Palette} />`);

/** Code that was found by its words opens at the first line that has them. */
function addressOf(place) {
  const line = place.asked_line ?? (place.is_named ? null : place.matches[0]?.line);
  return line ? href("code", place.path, { symbol: place.key, line }) : codeHref(place);
}

function Palette() {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  const code = useCodeChoices(typed);
  const asked = useAnswer("search", query ? { query, filters: {}, limit: MOST_MEMORIES } : null);
  const places = code.choices.map((choice) => ({
    ...choice,
    more: html`<${MatchingLines} matches=${choice.place.matches} query=${query} />`,
  }));
  const memories = (asked.data?.memories ?? []).map((memory) => ({
    kind: "memory",
    label: headline(memory),
    detail: memory.rule ? "Rule" : capital(memory.category ?? memory.type),
    memory,
  }));
  const choices = [...places, ...memories];
  const isCurrent = code.isCurrent && asked.isCurrent && query === typed.trim();
  const error = code.error ?? asked.error;
  function choose({ place, memory }) {
    closeDialog();
    go(place ? addressOf(place) : href("memories", memory.id, { q: query }));
  }
  return html`
    <${Dialog} title="Search" look="palette">
      <${Chooser}
        id="found"
        autofocus
        aria-label="Search"
        placeholder="A name, some words, a question, or path:line"
        value=${typed}
        choices=${choices}
        isCurrent=${isCurrent}
        onType=${setTyped}
        onChoose=${choose}
      />
      ${error && html`<${Problem} error=${error} />`}
      ${query && isCurrent && !error && !choices.length && html`<p class="hint">Nothing matches.</p>`}
    <//>
  `;
}

function MatchingLines({ matches, query }) {
  const words = query.match(/[\p{L}\d]{3,}/gu) ?? [];
  const marked = (text) =>
    (words.length ? text.split(new RegExp(`(${words.join("|")})`, "i")) : [text]).map((part, n) =>
      n % 2 ? h("mark", null, part) : part,
    );
  const line = ({ line, text }) => html`
    <code class="match clip"><span class="number" data-number=${line} />${marked(text)}</code>
  `;
  return matches.slice(0, MOST_LINES).map(line);
}
