// The commits that made the code in view, who knows it, and what changes with it.
import { html, useState } from "../../../vendor/preact.js";
import { useAnswer } from "../../api.js";
import { codeHref } from "../../router.js";
import { Button, KindIcon, Message, Pending } from "../../ui/basics.js";
import { ago, baseName, number, plural } from "../../words.js";

const PAGE = 20;
const SHALLOW = "This clone is shallow, and ends here. `git fetch --unshallow` gets the rest.";

export function History({ target, name }) {
  const [limit, setLimit] = useState(PAGE);
  const { data, error } = useAnswer("history", { target, limit });
  const more = () => setLimit(limit + PAGE);
  return html`
    <aside class="history" aria-label="History">
      ${!data && html`<${Pending} error=${error} />`}
      ${data && html`
        <section class="commits">
          <h2>Commits to <code>${name}</code></h2>
          ${data.commits.map((commit, n) => html`<${Commit} ...${commit} note=${data.notes[n]} />`)}
          ${!data.commits.length && html`<p class="hint">It has not been committed yet.</p>`}
          ${data.omitted > 0 && html`
            <${Button} look="quiet" onClick=${more}>${number(data.omitted)} older<//>
          `}
          ${data.cut_off_at && !data.omitted && html`<${Message} text=${SHALLOW} />`}
        </section>
        <section>
          ${data.authors.length > 0 && html`<h2>Who knows it</h2>`}
          ${data.authors.map((author) => html`<${Author} ...${author} />`)}
          ${data.changes_with.length > 0 && html`<h2>Changes with it</h2>`}
          ${data.changes_with.map((place) => html`<${Companion} ...${place} />`)}
        </section>
      `}
    </aside>
  `;
}

const Commit = ({ hash, subject, author, date, note }) => html`
  <p class="entry">
    <code>${hash.slice(0, 7)}</code>
    <span class="clip spacer" title=${subject}>${subject} <small>${note}</small></span>
    <small class="clip">${author}</small>
    <time title=${date}>${ago(date)}</time>
  </p>
`;

const Author = ({ name, share, commits, last_date: last }) => html`
  <p class="entry" title=${`Last ${ago(last)}. Recent and larger changes count most.`}>
    <span class="clip spacer">${name}</span>
    <small>${Math.round(share * 100)}% · ${plural(commits, "commit")}</small>
  </p>
`;

const Companion = (place) => html`
  <a class="entry" href=${codeHref(place)} title=${place.path}>
    <${KindIcon} kind=${place.kind} />
    <span class="clip spacer">${place.symbol ?? baseName(place.path)}</span>
    <small>${plural(place.commits, "commit")}</small>
  </a>
`;
