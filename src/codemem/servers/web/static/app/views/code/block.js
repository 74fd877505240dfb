// A run of source lines. It is plain text, which the browser can search, until it nears the screen.
import { html, useEffect, useRef, useState } from "../../../vendor/preact.js";
import { isLive } from "../../api.js";
import { newMemory, rememberAt } from "../../memory/editor.js";
import { sighting } from "../../memory/subject.js";
import { amend, hereHref } from "../../router.js";
import { CodeLine, plainLine } from "../../ui/syntax.js";

function useIsNear(element, isWanted) {
  const [isNear, setNear] = useState(isWanted);
  useEffect(() => {
    if (isNear) return;
    if (isWanted) return setNear(true);
    const around = { root: element.current.closest(".scroller"), rootMargin: "100% 0px" };
    const observer = new IntersectionObserver(
      (seen) => setNear(seen.at(-1).isIntersecting),
      around,
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isNear, isWanted]);
  return isNear || isWanted;
}

/** `named` holds definitions by line, and `tone` colours the first line for the note beside it. */
export function Block({ file, lines, start, named, runs, chosen, span, focus, tone }) {
  const element = useRef();
  const holdsFocus = start <= focus && focus < start + lines.length;
  const isColoured = useIsNear(element, start === 1 || holdsFocus);

  /** A click selects a definition or a line, and with Shift the lines up to there. */
  function select(event, number, definition) {
    const isExtending = event.shiftKey && span;
    if (event.metaKey || event.ctrlKey || (definition && !isExtending)) return;
    event.preventDefault();
    const ends = isExtending ? [number < span.first ? span.last : span.first, number] : [number];
    amend({ symbol: "", line: ends.sort((a, b) => a - b).join("-") });
  }
  function line(tokens, offset) {
    const number = start + offset;
    const here = named.get(number) ?? [];
    const definition = here.includes(chosen) ? chosen : here[0];
    const isChosen = span?.first <= number && number <= span.last;
    const startsRange = span?.isRange && number === span.first;
    return html`
      <div
        class=${isChosen ? "line chosen" : "line"}
        data-tone=${offset ? null : tone}
        data-run=${runs.get(number)}
      >
        <a
          class="number"
          tabindex="-1"
          href=${hereHref(definition ? { symbol: definition.key } : { line: number })}
          data-number=${number}
          onClick=${(event) => select(event, number, definition)}
        />
        <${CodeLine} tokens=${tokens} />
        ${isLive && startsRange && html`<${RangeActions} />`}
        ${isLive && !startsRange && definition && html`<${LineActions} ...${{ file, definition, here }} />`}
      </div>
    `;
  }
  return html`
    <div class="block" ref=${element} data-start=${start} style=${`--lines: ${lines.length}`}>
      ${isColoured ? lines.map(line) : html`<pre>${lines.map(plainLine).join("")}</pre>`}
    </div>
  `;
}

// The keyboard reaches the same through the outline, so these are left out of the tab order.
const LineActions = ({ file, definition: { key, line }, here }) => html`
  <span class="line-actions">
    ${here.length > 1 && html`
      <select
        tabindex="-1"
        aria-label="What on this line"
        value=${key}
        onChange=${({ target }) => (amend({ symbol: target.value, line: "" }), target.blur())}
      >
        ${here.map((each) => html`<option value=${each.key}>${each.name}</option>`)}
      </select>
    `}
    ${file.is_source && html`
      <a tabindex="-1" href=${hereHref({ symbol: key, tab: "graph" })}>Graph</a>
      <a tabindex="-1" href=${hereHref({ symbol: key, history: true })}>History</a>
    `}
    <button tabindex="-1" onClick=${() => rememberAt(sighting(file, key, line))}>Add memory</button>
  </span>
`;

const RangeActions = () => html`
  <span class="line-actions shown">
    <button tabindex="-1" onClick=${newMemory}>Add memory on these lines</button>
  </span>
`;
