// What someone else did to a memory while it was being edited here.
import { html } from "../../vendor/preact.js";
import { keepInSight } from "../ui/basics.js";
import { capital } from "../words.js";
import { draftOf, touched } from "./draft.js";

/** Their values are shown as they were typed, so that parts of them can be copied. */
export function Conflict({ opened, theirs, draft }) {
  const changed = Object.entries(touched(draftOf(theirs), draftOf(opened)));
  const shown = (value) => value || html`<span class="hint">None</span>`;
  const row = ([name, value]) => html`
    <tr>
      <th scope="row">${capital(name)}</th>
      <td>${shown(value)}</td>
      <td>${draft[name] === value ? html`<span class="hint">The same</span>` : shown(draft[name])}</td>
    </tr>
  `;
  return html`
    <div class="conflict" role="alert" ref=${keepInSight}>
      <b>Not saved: this memory was changed while you were editing it.</b>
      <p class="hint">Your changes are still above. Saving keeps the rest of theirs.</p>
      <table hidden=${!changed.length}>
        <thead><tr><th>Changed</th><th>Theirs</th><th>Yours</th></tr></thead>
        <tbody>${changed.map(row)}</tbody>
      </table>
    </div>
  `;
}
