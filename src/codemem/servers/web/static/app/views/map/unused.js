// What nothing is seen to need, as a colouring of the map and as a list beside it.
import { html, useMemo } from "../../../vendor/preact.js";
import { useSlowAnswer } from "../../api.js";
import { Message, Pending } from "../../ui/basics.js";
import { PlaceRow, Rows, Working } from "../../ui/places.js";
import { number, symbolOf } from "../../words.js";

const MEANING = "Unused definitions";
const isPartOf = (inner, outer) => `${inner}.`.startsWith(`${outer}.`);

/** A class that is listed stands for its methods. */
function within({ path, key }, places) {
  if (!path || path.endsWith("/")) return places.filter((place) => place.path.startsWith(path));
  const name = symbolOf(key);
  const overlaps = ({ symbol }) => !key || isPartOf(name, symbol) || isPartOf(symbol, name);
  return places.filter((place) => place.path === path && overlaps(place));
}

function colouringOf({ unused, only_tests: tested }) {
  return {
    meaning: MEANING,
    shade(tile) {
      const count = within(tile, unused).length;
      if (count) return count < 4 ? "heat-2" : "heat-4";
      return within(tile, tested).length ? "known-1" : "none";
    },
    legend: { none: "None seen", "heat-2": "1–3", "heat-4": "4+", "known-1": "Used only by tests" },
    remarks: (tile) =>
      Object.entries({ unused, "used only by tests": tested })
        .map(([words, places]) => [within(tile, places).length, words])
        .filter(([count]) => count)
        .map(([count, words]) => `${number(count)} ${words}`),
  };
}

const NOT_KNOWN = { meaning: MEANING, shade: () => "none", legend: { none: "Not known yet" } };

/** A hook: the answer for the whole project, with its `colouring`. The map does not wait for it. */
export function useUnused(isWanted) {
  const { data, error } = useSlowAnswer("unused", isWanted ? {} : null);
  return { data, error, colouring: useMemo(() => (data ? colouringOf(data) : NOT_KNOWN), [data]) };
}

export function UnusedPanel({ tile, data, error }) {
  const row = (place) => html`<${PlaceRow} place=${place} />`;
  function content() {
    if (error) return html`<${Pending} error=${error} />`;
    if (!data) return html`<${Working}>Looking for what nothing needs<//>`;
    const [unused, tested] = [within(tile, data.unused), within(tile, data.only_tests)];
    return html`
      <section>
        <h2>Unused <small>${unused.length > 0 && number(unused.length)}</small></h2>
        <p class="hint">
          ${unused.length ? "Nothing is seen to need these" : "Nothing is seen to be unused here"}
        </p>
        <${Rows} items=${unused} row=${row} />
      </section>
      ${tested.length > 0 && html`
        <section>
          <h2>Used only by tests <small>${number(tested.length)}</small></h2>
          <${Rows} items=${tested} row=${row} />
        </section>
      `}
      ${data.blind_spots.length > 0 && html`
        <section>
          <h2>Not seen</h2>
          <div class="hint">${data.blind_spots.map((text) => html`<${Message} text=${text} />`)}</div>
        </section>
      `}
    `;
  }
  return html`<aside class="panel unused" key=${tile.path}>${content()}</aside>`;
}
