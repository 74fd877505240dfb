// What there is to know about the open file, above its source: what was not read, and what was run.
import { html } from "../../../vendor/preact.js";
import { hereHref, href } from "../../router.js";
import { shareRun } from "../map/colourings.js";

/** `lost` is a definition that was asked for and not found, perhaps because of the problem. */
export function FileProblem({ file: { path, problem }, lost }) {
  const line = problem.match(/\bline (\d+)/)?.[1];
  return html`
    <a class="banner" data-tone="changed" href=${line && href("code", path, { line })}>
      ${lost ? `${lost} cannot be found, since this` : "This"} file was not fully read: ${problem}.
      ${line && html`<b>Go to line ${line}</b>`}
    </a>
  `;
}

export const Lost = ({ symbol }) => html`
  <a class="banner" data-tone="missing" href=${hereHref({})}>
    ${symbol} is not in this file. <b>Go on with the whole file</b>
  </a>
`;

export const Coverage = ({ coverage }) => html`
  <p class="legend coverage">
    <span>${coverage.is_old && "Changed since it was measured. Before, "}${shareRun(coverage)}</span>
    ${coverage.ran.length + coverage.missed.length > 0 && html`
      <span><i data-run="yes" />Run</span>
      <span><i data-run="no" />Not run</span>
    `}
  </p>
`;
