// The dialogs that write a rule, and change what one demands.
import { html, useState } from "../../vendor/preact.js";
import { go, href } from "../router.js";
import { Button } from "../ui/basics.js";
import { TargetInput } from "../ui/chooser.js";
import { openDialog } from "../ui/dialog.js";
import { FormDialog, useField } from "../ui/form.js";

const NAME = "A definition, a pattern such as can*, or a library";
// By option: its label, and what its box is for. The last two hold one text, and the others names.
const KINDS = {
  never_use: ["Never use", NAME],
  must_use: ["Must use", NAME],
  only_from: ["Only from", "The folder, file or definition that may use it"],
  changes_with: ["Changes with", "A file or definition"],
  each: ["In each", "The functions that must, such as create,update*; or else routes"],
  query: ["No rows from", "A Cypher query"],
};
const isText = (kind) => kind === "each" || kind === "query";
const BLANK = { kind: "never_use", name: "" };
const ACCEPTS = "What breaks it now becomes an exception.";

const rowsOf = (options) =>
  Object.entries(options).flatMap(([kind, names]) => [names].flat().map((name) => ({ kind, name })));

function valueOf(kind, rows) {
  const names = rows.filter((row) => row.kind === kind && row.name).map((row) => row.name);
  if (!isText(kind)) return names;
  return names.join(kind === "each" ? "," : " UNION ");
}

/** Only the kinds that differ are sent. An empty one is taken away. */
function changedOptions(rows, first) {
  const differs = (kind) => String(valueOf(kind, rows)) !== String(valueOf(kind, first));
  return Object.fromEntries(Object.keys(KINDS).filter(differs).map((k) => [k, valueOf(k, rows)]));
}

export const newRule = () => openDialog(html`<${NewRule} />`);
export const changeRule = (rule) => openDialog(html`<${ChangeRule} ...${rule} />`);

function NewRule() {
  const text = useField("");
  const [at, setAt] = useState("");
  const [rows, setRows] = useState([BLANK]);
  return html`
    <${FormDialog}
      title="New rule"
      action="Remember"
      hint=${ACCEPTS}
      isTouched=${Boolean(text.value || at || rows.some((row) => row.name))}
      call=${["remember", { text: text.value, at: at.trim() || null, ...changedOptions(rows, []) }]}
      done="Remembered."
      onDone=${(memory) => go(href("rules", memory.id))}
    >
      <textarea
        aria-label="Text"
        placeholder="Why must this hold? Whoever breaks it will read this."
        rows="3"
        required
        autofocus
        ...${text}
      />
      <div class="demand">
        <span>About</span>
        <${TargetInput}
          aria-label="About"
          placeholder="A folder, file or definition; or else the whole project"
          value=${at}
          onChange=${setAt}
        />
      </div>
      <${DemandFields} rows=${rows} setRows=${setRows} />
    <//>
  `;
}

function ChangeRule({ memory, options }) {
  const [rows, setRows] = useState(rowsOf(options));
  const changed = changedOptions(rows, rowsOf(options));
  const { demands: _, ...rule } = memory.rule;
  return html`
    <${FormDialog}
      title="Change what it demands"
      action="Save"
      hint=${ACCEPTS}
      isTouched=${Object.keys(changed).length > 0}
      call=${["edit", { id: memory.id, ...changed, unchanged_from: { ...memory, rule } }]}
      done="Saved."
    >
      <${DemandFields} rows=${rows} setRows=${setRows} />
    <//>
  `;
}

/** One row always stays, and must be filled in, so that a rule cannot turn into a plain note. */
function DemandFields({ rows, setRows }) {
  function fields({ kind, name }, index) {
    const set = (changed) => setRows(rows.with(index, { kind, name, ...changed }));
    const rename = (text) => set({ name: text });
    const [label, placeholder] = KINDS[kind];
    const box = { "aria-label": label, placeholder, value: name, required: true, pattern: ".*\\S.*" };
    return html`
      <div class="demand">
        <select aria-label="Kind" value=${kind} onChange=${(e) => set({ kind: e.target.value })}>
          ${Object.entries(KINDS).map(([key, [text]]) => html`<option value=${key}>${text}</option>`)}
        </select>
        ${isText(kind)
          ? html`<input ...${box} onInput=${(event) => rename(event.target.value)} />`
          : html`<${TargetInput} id=${`names-${index}`} ...${box} onChange=${rename} />`}
        ${rows.length > 1 && html`
          <${Button}
            icon="X"
            label="Remove"
            look="quiet"
            onClick=${() => setRows(rows.toSpliced(index, 1))}
          />
        `}
      </div>
    `;
  }
  const add = () => setRows([...rows, BLANK]);
  return html`
    ${rows.map(fields)}
    <div class="actions"><${Button} icon="Plus" look="quiet" onClick=${add}>Add a demand<//></div>
  `;
}
