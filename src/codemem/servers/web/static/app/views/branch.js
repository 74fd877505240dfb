// What the branch changes, breaks and leaves untested, the worst first.
import { html } from "../../vendor/preact.js";
import { useAnswer, useSlowAnswer } from "../api.js";
import { MemoryRow } from "../memory/card.js";
import { go, href } from "../router.js";
import { breachRow } from "../rules/breaches.js";
import { Button, Empty, Message, Pending } from "../ui/basics.js";
import { PlaceRow, PlacesCard, Rows, Working } from "../ui/places.js";
import { toast, toastError } from "../ui/toast.js";
import { capital, needsReview, number, sentence } from "../words.js";

const TONES = {
  red: "missing",
  yellow: "changed",
  green: "fresh",
  removed: "missing",
  signature: "changed",
  added: "fresh",
  moved: "moved",
};

export function BranchView({ options: { base = null } }) {
  const branches = useAnswer("branches").data;
  const { data, error, isCurrent, isBehind } = useSlowAnswer("branch", { base });
  function content() {
    if (!isCurrent) return html`<${Working}>Comparing the code, and following what changed<//>`;
    if (error) return html`<${Pending} error=${error} />`;
    if (data.changes.length || data.colour !== "green") return html`<${Report} ...${data} />`;
    return html`
      <${Empty} icon="GitPullRequest" title="No changes">
        <${Message} text=${data.opening} />
      <//>
    `;
  }
  return html`
    <header class="bar">
      <h1>Branch</h1>
      <code class="hint clip branch-name">${branches?.current}</code>
      ${isCurrent && isBehind && html`<span class="loading" role="status" aria-label="Checking" />`}
      <${BaseChoice} key=${base} base=${base} bases=${branches?.bases ?? []} />
    </header>
    ${content()}
  `;
}

/** Any revision may be typed. The box starts empty, so that the browser offers every branch. */
function BaseChoice({ base, bases }) {
  const choose = (event) => go(href("branch", "", { base: event.target.value.trim() }));
  const option = (name) => html`
    <option value=${name}>${name === "HEAD" && "What is not committed"}</option>
  `;
  return html`
    <label class="switch base">
      Compared with
      <input list="bases" placeholder=${base ?? bases[0]} spellcheck=${false} onChange=${choose} />
      <datalist id="bases">${bases.map(option)}</datalist>
    </label>
  `;
}

const placeRow = (place) => html`
  <${PlaceRow} place=${place} reason=${place.reason} text=${place.text}>
    ${place.is_test && html`<small>test</small>`}
    ${place.change && html`
      <span class="status" data-tone=${TONES[place.change] ?? ""}>${capital(place.change)}</span>
    `}
  <//>
`;

const part = ({ heading, rows }) => html`
  <${PlacesCard} key=${heading} heading=${heading} items=${rows} row=${placeRow} />
`;

const Report = (review) => html`
  <div class="findings scroller" tabindex="0" role="region" aria-label="Report">
    <div class="report">
      <div class="banner" data-tone=${TONES[review.colour]}>
        <div><b>${review.verdict}</b><${Message} text=${review.opening} /></div>
      </div>
      ${review.alarms.map((alarm) => html`<${Alarm} ...${alarm} base=${review.base} />`)}
      ${review.parts.map(part)}
      <${PlacesCard}
        heading="Notes on this code"
        items=${review.notes}
        row=${(memory) => html`<li><${MemoryRow} memory=${memory} /></li>`}
      />
      <${PlacesCard}
        heading="Not seen"
        items=${review.blind_spots}
        row=${(text) => html`<li class="place"><${Message} text=${text} /></li>`}
      />
      <${Tests} tests=${review.tests} total=${review.test_total} />
      <${PlacesCard} heading="Changes" items=${review.changes} row=${placeRow} />
      ${review.minor && html`
        <a class="hint" href=${href("review", "", { minor: true })}>${review.minor}</a>
      `}
    </div>
  </div>
`;

/** A memory, above what breaks its rule or puts it in doubt. */
function Alarm({ memory, findings, breaches, possible_breaches: possible, base }) {
  const finding = ({ link, reason }) => html`
    <${PlaceRow} place=${{ ...link, is_gone: link.status === "missing" }} reason=${sentence(reason)}>
      ${needsReview(memory) && html`
        <${Button} look="quiet" href=${href("review", memory.id)}>Review<//>
      `}
    <//>
  `;
  const group = (heading, tone, items, row) =>
    items.length > 0 && html`
      <h3 data-tone=${tone}>${heading} <small>${number(items.length)}</small></h3>
      <${Rows} items=${items} row=${row} />
    `;
  return html`
    <section class="card listing alarm">
      <${MemoryRow} memory=${memory} address=${href(memory.rule ? "rules" : "memories", memory.id)} />
      ${group("Breaches", "missing", breaches, breachRow(memory, breaches, base))}
      ${group("Possible breaches", "changed", possible, breachRow(memory, possible, base))}
      ${group("In doubt", "changed", findings, finding)}
    </section>
  `;
}

function Tests({ tests, total }) {
  const copy = () =>
    navigator.clipboard.writeText(tests.join("\n")).then(() => toast("Copied."), toastError);
  if (!tests.length) return html`<p class="hint">Tests to run: none.</p>`;
  return html`
    <${PlacesCard}
      heading="Tests to run"
      items=${tests}
      row=${(test) => html`<li class="place"><code>${test}</code></li>`}
    >
      <small>The project has ${number(total)}</small>
      <${Button} look="quiet" onClick=${copy}>Copy<//>
    <//>
  `;
}
