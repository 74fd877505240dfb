// The fields of the form that writes or edits a memory.
import { html, useState } from "../../vendor/preact.js";
import { useAnswer } from "../api.js";
import { Segments } from "../ui/basics.js";
import { TargetInput } from "../ui/chooser.js";
import { Markdown } from "../ui/markdown.js";
import { capital, SCOPES, TYPES } from "../words.js";

export function Fields({ draft, set, isNew }) {
  const categories = useAnswer("summary").data?.categories ?? [];
  const [mode, setMode] = useState("write");
  const bound = (name) => ({
    value: draft[name],
    onInput: (event) => set(name, event.target.value),
  });
  const choice = (name, meanings, usual) => html`
    <select ...${bound(name)}>
      ${isNew && html`<option value="">${usual}</option>`}
      ${Object.entries(meanings).map(
        ([value, meaning]) =>
          html`<option value=${value}>${capital(value)}: ${meaning.toLowerCase()}</option>`,
      )}
    </select>
  `;
  return html`
    <div class="heading">
      <input class="title" aria-label="Title" placeholder="Title (optional)" ...${bound("title")} />
      <${Segments} label="Mode" choices=${["write", "preview"]} value=${mode} onChange=${setMode} />
    </div>
    ${mode === "preview" && html`<div class="preview"><${Markdown} text=${draft.text} /></div>`}
    <textarea
      hidden=${mode === "preview" && draft.text !== ""}
      aria-label="Text"
      placeholder="What should the next person know?"
      rows="6"
      required
      autofocus
      ...${bound("text")}
    />
    <div class="fields">
      ${isNew && html`
        <label>About <${TargetInput} value=${draft.at} onChange=${(at) => set("at", at)} /></label>
        <label>
          Scope ${choice("scope", SCOPES, `Default: ${draft.type === "working" ? "private" : "team"}`)}
        </label>
      `}
      <label>Type ${choice("type", TYPES, "Worked out from the text")}</label>
      <label>
        Category <input list="categories" placeholder="decision, gotcha…" ...${bound("category")} />
      </label>
      <label>Tags <input placeholder="Separated by commas" ...${bound("tags")} /></label>
      <label>
        Importance <input type="range" min="0" max="1" step="0.05" ...${bound("importance")} />
      </label>
      <label>Due <input type="date" ...${bound("due")} /></label>
      <label>Expires <input type="date" ...${bound("expires")} /></label>
      <datalist id="categories">
        ${categories.map((name) => html`<option value=${name} />`)}
      </datalist>
    </div>
    ${draft.type === "working" && !draft.expires && html`
      <p class="banner" data-tone="changed">
        A working memory expires within a day, unless you choose a date.
      </p>
    `}
  `;
}
