// Lists of places in the code, each leading to its line.
import { html, useState } from "../../vendor/preact.js";
import { codeHref } from "../router.js";
import { nameOf, number, symbolOf } from "../words.js";
import { Button, KindIcon, Message } from "./basics.js";

const FIRST_SHOWN = 8;

/** `place` has a `symbol` or a `key`. One that `is_gone` leads nowhere. */
export function PlaceName({ place }) {
  const { path, line, kind } = place;
  const symbol = place.symbol ?? (place.key ? symbolOf(place.key) : null);
  const where = line ? `${path}:${line}` : path;
  return html`
    <a class="link-name" href=${place.is_gone ? null : codeHref(place)} title=${where}>
      <${KindIcon} kind=${kind} />
      <code>${symbol ? nameOf({ path, symbol }) : where}</code>
      <small>${symbol && where}</small>
    </a>
  `;
}

/** Without a `place` there is only a `name`, as of a library. `text` is a line of code. */
export const PlaceRow = ({ place, name, reason, text, children }) => html`
  <li class="place">
    <div class="heading">
      ${place
        ? html`<${PlaceName} place=${place} />`
        : html`<span class="link-name"><${KindIcon} /><code>${name}</code></span>`}
      ${children}
    </div>
    ${reason && html`<${Message} text=${reason} />`}
    ${text && html`<code class="quoted">${text}</code>`}
  </li>
`;

/** The first few of some items, and the rest after a click. */
export function Rows({ items, row }) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole || items.length <= FIRST_SHOWN + 1 ? items : items.slice(0, FIRST_SHOWN);
  return html`
    <ul class="places">
      ${shown.map(row)}
      ${shown.length < items.length && html`
        <li class="rest">
          <${Button} look="quiet" onClick=${() => setWhole(true)}>
            Show ${number(items.length - shown.length)} more
          <//>
        </li>
      `}
    </ul>
  `;
}

/** Rows under a heading, or nothing if there are none. The children stand beside the heading. */
export const PlacesCard = ({ heading, hint, items, row, children }) =>
  items.length > 0 && html`
    <section class="card listing" aria-label=${heading}>
      <header>
        <h3>${heading}</h3>
        <small class="spacer">${number(items.length)}</small>
        ${children}
        ${hint && html`<p class="hint">${hint}</p>`}
      </header>
      <${Rows} items=${items} row=${row} />
    </section>
  `;

/** What stands in for an answer that takes a while, and says what is being done. */
export const Working = ({ children }) => html`
  <div class="pending loading working" role="status"><p class="hint">${children}</p></div>
`;
