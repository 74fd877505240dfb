// What breaks a rule, and the dialog that makes an exception of it.
import { html } from "../../vendor/preact.js";
import { isLive } from "../api.js";
import { Button } from "../ui/basics.js";
import { openDialog } from "../ui/dialog.js";
import { FormDialog, useField } from "../ui/form.js";
import { PlaceRow, Rows } from "../ui/places.js";
import { plural, sentence } from "../words.js";

const EXCEPTION_HINT = "It is kept in the rule's file. One more use in the same place is a breach again.";
const STATE_HINT = "It is kept in the rule's file. The next change to one side alone is a breach again.";

/** A query's row that names no code is reported on the rule's own file. */
const isInCode = ({ path, memory_file: file }) => path && path !== file;

const BreachRow = ({ breach, children }) => html`
  <${PlaceRow}
    place=${isInCode(breach) && breach}
    name="A row of the query"
    reason=${sentence(breach.reason)}
    text=${breach.text}
  >
    ${children}
  <//>
`;

/** An exception is for a whole function, so it takes in the other uses there. */
const areTogether = (one, other) =>
  one === other || (isInCode(one) && one.path === other.path && one.symbol === other.symbol);

/** `base` is the revision with which the breaches were found, if any. */
export const makeException = (memory, breaches, base = null) =>
  openDialog(html`<${ExceptionDialog} ...${{ memory, breaches, base }} />`);

/** Return what draws one of some breaches. */
export const breachRow = (memory, breaches, base) => (breach) => {
  const together = () => breaches.filter((other) => areTogether(breach, other));
  return html`
    <${BreachRow} breach=${breach}>
      ${isLive && html`
        <${Button} look="quiet" onClick=${() => makeException(memory, together(), base)}>Allow<//>
      `}
    <//>
  `;
};

function ExceptionDialog({ memory, breaches, base }) {
  const why = useField("");
  // What changed alone is accepted as a state of the code, which has no place for a reason.
  const isState = breaches.every(({ demand }) => demand === "changes_with");
  return html`
    <${FormDialog}
      title=${`Allow ${plural(breaches.length, "breach", "breaches")}`}
      action=${isState ? "Accept this change" : "Make an exception"}
      hint=${isState ? STATE_HINT : EXCEPTION_HINT}
      isTouched=${why.value !== ""}
      call=${["add_exception", { id: memory.id, breaches, why: why.value, base }]}
      done=${isState ? "Accepted." : "Exception made."}
    >
      <div class="card">
        <${Rows} items=${breaches} row=${(breach) => html`<${BreachRow} breach=${breach} />`} />
      </div>
      ${!isState && html`
        <input aria-label="Why" placeholder="Why is this allowed? (optional)" autofocus ...${why} />
      `}
    <//>
  `;
}
