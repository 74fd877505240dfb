// The suggestions, one at a time, each beside its evidence.
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { useAnswer, useSlowAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { act, Action } from "../memory/actions.js";
import { useInHand } from "../memory/hand.js";
import { amend, go, href } from "../router.js";
import { Demands } from "../rules/demands.js";
import { Empty, Message, Pending } from "../ui/basics.js";
import { openDialog } from "../ui/dialog.js";
import { FormDialog, useField } from "../ui/form.js";
import { Markdown } from "../ui/markdown.js";
import { PlaceName, PlaceRow, PlacesCard, Working } from "../ui/places.js";
import { QueueSteps, upcomingIn } from "../ui/queue.js";
import { CodeLine, tokenLines } from "../ui/syntax.js";
import { plainText } from "../words.js";

const MOST_LINES = 60;
const ACCEPTED = "Accepted. Commit its file to publish it.";

export function SuggestionsView({ path: id }) {
  const answer = useSlowAnswer("suggestions");
  const { data, error, isBehind } = answer;
  const queue = data?.queue.map((each) => ({ ...each, id: each.suggestion.id }));
  const hand = useInHand(queue, id, answer);
  const current = hand.memory;
  useLayoutEffect(() => {
    if (data && !isBehind && id !== (current?.id ?? "")) amend({}, current?.id ?? "");
  });
  return html`
    <header class="bar">
      <h1>Suggestions</h1>
      <span class="hint spacer">${current && "Is this worth keeping?"}</span>
      ${current && html`<${QueueSteps} queue=${queue} hand=${hand} count=${data.count} />`}
    </header>
    ${error && html`<${Pending} error=${error} />`}
    ${!data && !error && html`<${Working}>Reading the code and its history<//>`}
    ${data?.count === 0 && !current && html`
      <${Empty} icon="Lightbulb" title="There is nothing to suggest">
        <p>Rules that the code already keeps, and lessons in its history, show up here.</p>
      <//>
    `}
    ${current && html`<${Case} key=${current.id} ...${current} upcoming=${upcomingIn(queue, hand)} />`}
  `;
}

const Kind = ({ suggestion: { rule } }) => html`
  <div class="labels">
    <span class="kind" data-tone=${rule ? "semantic" : "procedural"}>${rule ? "Rule" : "Lesson"}</span>
  </div>
`;

function Case({ suggestion, demands, about, deviations, upcoming }) {
  const next = ({ suggestion }) => html`
    <a class="memory-row" href=${href("suggestions", suggestion.id)}>
      <${Kind} suggestion=${suggestion} />
      <p>${plainText(suggestion.text)}</p>
    </a>
  `;
  const row = (each) => html`<${PlaceRow} ...${each} />`;
  const definition = about.length === 1 && about[0].place?.key && about[0].place;
  return html`
    <div class="panes">
      <div class="verdict scroller">
        <div class="memory-text">
          <${Kind} suggestion=${suggestion} />
          <${Markdown} text=${suggestion.text} />
          ${demands.length > 0 && html`<${Demands} demands=${demands} />`}
        </div>
        <${Verdicts} suggestion=${suggestion} />
        ${upcoming.length > 0 && html`<nav class="queue"><h2>Up next</h2>${upcoming.map(next)}</nav>`}
      </div>
      <div class="findings scroller" tabindex="0" role="region" aria-label="Evidence">
        <section class="card finding">
          <header><h3>Evidence</h3></header>
          <${Message} text=${suggestion.evidence} />
        </section>
        <${PlacesCard}
          heading="These differ"
          hint="They may be bugs, and would be exceptions."
          items=${deviations}
          row=${row}
        />
        ${definition
          ? html`<${Definition} place=${definition} />`
          : html`<${PlacesCard} heading="About" items=${about} row=${row} />`}
      </div>
    </div>
  `;
}

function Verdicts({ suggestion }) {
  const onUndone = () => go(href("suggestions", suggestion.id));
  const decide = (name, done) => act([suggestion], name, { suggestion }, done, { onUndone });
  const keys = {
    a: () => decide("accept", ACCEPTED),
    e: () => openDialog(html`<${Rewording} suggestion=${suggestion} />`),
    r: () => decide("reject", "It will not be offered again."),
  };
  useKeys(keys);
  return html`
    <div class="actions">
      <${Action} memory=${suggestion} look="primary" shortcut="A" onClick=${keys.a}>Accept<//>
      <${Action} memory=${suggestion} shortcut="E" onClick=${keys.e}>Edit<//>
      <${Action} memory=${suggestion} look="danger" shortcut="R" onClick=${keys.r}>Reject<//>
    </div>
  `;
}

function Rewording({ suggestion }) {
  const text = useField(suggestion.text);
  return html`
    <${FormDialog}
      title="Accept in your own words"
      action="Accept"
      hint="Say why, for whoever meets this next."
      isTouched=${text.value !== suggestion.text}
      call=${["accept", { suggestion: { ...suggestion, text: text.value } }]}
      done=${ACCEPTED}
    >
      <textarea aria-label="Text" rows="6" required autofocus ...${text} />
    <//>
  `;
}

function Definition({ place }) {
  const file = useAnswer("file", { path: place.path }).data;
  const found = file?.definitions.find((each) => each.key === place.key);
  const source = found ? file.text.split("\n").slice(found.first_line - 1, found.last_line) : [];
  const line = (tokens, offset) => html`
    <div class="line">
      <span class="number" data-number=${found.first_line + offset} /><${CodeLine} tokens=${tokens} />
    </div>
  `;
  return html`
    <section class="card finding">
      <header><${PlaceName} place=${place} /></header>
      ${found && tokenLines(source.slice(0, MOST_LINES).join("\n"), file.language).map(line)}
      ${source.length > MOST_LINES && html`<div class="diff"><div class="line gap">⋯</div></div>`}
    </section>
  `;
}
