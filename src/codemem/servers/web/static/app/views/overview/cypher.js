// The read-only Cypher box. An address can fill it in, but only a person runs it.
import { html, useState } from "../../../vendor/preact.js";
import { call } from "../../api.js";
import { submitOnCommandEnter } from "../../keys.js";
import { amend, route } from "../../router.js";
import { Button, Problem } from "../../ui/basics.js";
import { number, plural } from "../../words.js";
import { EXAMPLES } from "./examples.js";

export function Cypher() {
  const [text, setText] = useState(route.get().options.cypher ?? Object.values(EXAMPLES)[0]);
  const [{ answer, error, isRunning }, setOutcome] = useState({});
  function run(cypher) {
    setText(cypher);
    amend({ cypher });
    setOutcome({ answer, isRunning: true });
    call("query", { cypher }).then(
      (result) => setOutcome({ answer: result }),
      (failure) => setOutcome({ error: failure }),
    );
  }
  const example = ([name, cypher]) => html`
    <${Button} aria-pressed=${cypher === text} disabled=${isRunning} onClick=${() => run(cypher)}>
      ${name}
    <//>
  `;
  return html`
    <form
      class="card cypher"
      onSubmit=${(event) => (event.preventDefault(), run(text))}
      onKeyDown=${submitOnCommandEnter}
    >
      <header>
        <h2>Ask the graph</h2>
        <div class="chips">${Object.entries(EXAMPLES).map(example)}</div>
      </header>
      <textarea
        aria-label="Cypher"
        rows="4"
        required
        spellcheck=${false}
        value=${text}
        onInput=${(event) => setText(event.target.value)}
      />
      <div class="actions">
        <${Button} type="submit" icon="Play" look="primary" disabled=${isRunning}>
          ${isRunning ? "Running" : "Run"}
        <//>
        <span class="hint">${answer ? countRows(answer) : "Read-only Cypher"}</span>
      </div>
      ${error && html`<${Problem} error=${error} verbatim=${/^ *\^+$/m.test(error.message)} />`}
      ${answer?.count > 0 && html`<${Table} rows=${answer.rows} />`}
    </form>
  `;
}

const countRows = ({ rows, count }) =>
  `${count > rows.length ? `The first ${number(rows.length)} of ` : ""}${plural(count, "row")}`;

function Table({ rows }) {
  const cell = (value) =>
    html`<td>${typeof value === "string" ? value : JSON.stringify(value)}</td>`;
  return html`
    <div class="table" tabindex="0">
      <table>
        <thead><tr>${Object.keys(rows[0]).map((name) => html`<th>${name}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${Object.values(row).map(cell)}</tr>`)}</tbody>
      </table>
    </div>
  `;
}
