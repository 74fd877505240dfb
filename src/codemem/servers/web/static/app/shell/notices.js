// What the project could not read, above every view until it is mended or dismissed.
import { html, useState } from "../../vendor/preact.js";
import { notices } from "../api.js";
import { Button, Icon, Message } from "../ui/basics.js";

export function Notices({ skipped = [] }) {
  const [dismissed, setDismissed] = useState([]);
  const all = new Set([...skipped, ...Object.values(notices.use()).flat()]);
  const shown = [...all].filter((text) => !dismissed.includes(text));
  const dismiss = () => setDismissed([...dismissed, ...shown]);
  return shown.length > 0 && html`
    <div class="notices" role="alert">
      <${Icon} name="CircleAlert" />
      <div class="spacer">${shown.map((text) => html`<${Message} text=${text} />`)}</div>
      <${Button} icon="X" label="Dismiss" look="quiet small" onClick=${dismiss} />
    </div>
  `;
}
