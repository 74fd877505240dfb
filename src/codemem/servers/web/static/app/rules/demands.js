// What a memory's rule demands, wherever the memory is read.
import { html } from "../../vendor/preact.js";
import { href, route } from "../router.js";
import { Icon } from "../ui/basics.js";

export const Demands = ({ demands, children }) => html`
  <div class="demands">
    <${Icon} name="ShieldCheck" />
    <div>${children}${demands.map((demand) => html`<p><code>${demand}</code></p>`)}</div>
  </div>
`;

export const RuleOf = ({ memory: { id, rule, retired } }) =>
  rule && html`
    <${Demands} demands=${rule.demands}>
      ${!retired && route.get().view !== "rules" && html`<a href=${href("rules", id)}>Check</a>`}
    <//>
  `;

export const RuleMark = () => html`
  <span class="scope rule" title="It demands something of the code, and that is checked">
    <${Icon} name="ShieldCheck" />Rule
  </span>
`;
