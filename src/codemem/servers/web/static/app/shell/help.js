import { html } from "../../vendor/preact.js";
import { isLive } from "../api.js";
import { Dialog, openDialog } from "../ui/dialog.js";

const READING = [
  ["Go to a view", isLive ? "1–9" : "1–6"],
  ["Search everything", "/"],
  ["Next or previous memory", "J", "K"],
  ["Zoom out of the map", "Esc"],
  ["Light or dark", "T"],
];
const LIVE = [
  ["Source or graph", "G"],
  ["History and people", "H"],
  ["Select lines", "Shift", "Click"],
  ["New memory", "N"],
  ["Edit the memory", "E"],
  ["Confirm, relink or forget, in a review", "C", "R", "F"],
  ["Accept or reject a suggestion", "A", "R"],
  ["Save, or run a query", "Ctrl/⌘", "Enter"],
];

const row = ([action, ...keys]) => html`
  <li><span>${action}</span>${keys.map((key) => html`<kbd>${key}</kbd>`)}</li>
`;

export const openHelp = () =>
  openDialog(html`
    <${Dialog} title="Keyboard shortcuts" look="narrow">
      <ul class="shortcuts">${[...READING, ...(isLive ? LIVE : [])].map(row)}</ul>
    <//>
  `);
