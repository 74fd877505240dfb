// The memories in doubt, one at a time, each beside what became of its code.
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { useAnswer } from "../api.js";
import { useInHand } from "../memory/hand.js";
import { amend, href } from "../router.js";
import { Button, Empty, Pending } from "../ui/basics.js";
import { QueueSteps, upcomingIn } from "../ui/queue.js";
import { number, plural } from "../words.js";
import { Case } from "./review/case.js";
import { MinorChanges } from "./review/minor.js";

export function ReviewView({ path: id, options }) {
  const stale = useAnswer("stale");
  const minor = useAnswer("minor").data;
  const { data, error } = stale;
  const queue = data ?? [];
  const hand = useInHand(data, id, stale);
  const { memory: inHand, position, hasLeft } = hand;
  // Another memory must not stand in for one that was asked for, and was never in the queue.
  const isAbsent = data && position === undefined;
  const showsMinor = data && !isAbsent && minor?.length > 0 && (options.minor || !inHand);
  const memory = showsMinor ? null : inHand;
  useLayoutEffect(() => {
    if (data && !isAbsent && id !== (memory?.id ?? "")) amend({}, memory?.id ?? "");
  });
  const upcoming = upcomingIn(queue, hand);

  return html`
    <header class="bar">
      <h1>Review</h1>
      <span class="hint spacer">
        ${memory && "Does this memory still hold?"}${showsMinor && "Minor changes"}
      </span>
      ${memory && minor?.length > 0 && html`
        <${Button} look="quiet" href=${href("review", "", { minor: true })}>
          ${plural(minor.length, "minor change")}
        <//>
      `}
      ${showsMinor && queue.length > 0 && html`
        <${Button} href=${href("review")}>${number(queue.length)} in doubt<//>
      `}
      ${memory && html`<${QueueSteps} queue=${queue} hand=${hand} />`}
    </header>
    ${!data && html`<${Pending} error=${error} />`}
    ${isAbsent && html`
      <${Empty} icon="CircleCheckBig" title="That memory needs no review">
        <div class="actions">
          <${Button} href=${href("memories", id)}>Open it<//>
          <${Button} href=${href("review")}>Go to the queue<//>
        </div>
      <//>
    `}
    ${showsMinor && html`<${MinorChanges} memories=${minor} />`}
    ${data && minor && !memory && !isAbsent && !showsMinor && html`
      <${Empty} icon="CircleCheckBig" title="Nothing to review">
        <p>When code changes or disappears under a memory, that memory shows up here.</p>
      <//>
    `}
    ${memory && html`<${Case} key=${memory.id} listed=${memory} ...${{ hasLeft, upcoming }} />`}
  `;
}
