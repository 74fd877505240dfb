// Steps through a queue that is settled one item at a time. `hand` is what `useInHand` returns.
import { html } from "../../vendor/preact.js";
import { useKeys } from "../keys.js";
import { amend } from "../router.js";
import { number } from "../words.js";
import { Button } from "./basics.js";

const MOST_UPCOMING = 20;

export const upcomingIn = (queue, { position, hasLeft }) =>
  queue.slice(hasLeft ? position : position + 1).slice(0, MOST_UPCOMING);

export function QueueSteps({ queue, hand, count = queue.length }) {
  const [previous, next] = [queue[hand.position - 1], upcomingIn(queue, hand)[0]];
  const take = (other) => () => other && amend({}, other.id);
  useKeys({ j: take(next), k: take(previous) });
  return html`
    <span class="hint" hidden=${hand.hasLeft}>${number(hand.position + 1)} of ${number(count)}</span>
    <${Button} icon="ChevronLeft" label="Previous" disabled=${!previous} onClick=${take(previous)} />
    <${Button} icon="ChevronRight" label="Next" disabled=${!next} onClick=${take(next)} />
  `;
}
