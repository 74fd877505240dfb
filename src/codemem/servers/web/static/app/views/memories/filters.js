// The menus that narrow the list of memories. Each is an option in the address.
import { html } from "../../../vendor/preact.js";
import { isLive } from "../../api.js";
import { amend } from "../../router.js";
import { capital, GRADES, PERIODS, SCOPES, TYPES } from "../../words.js";

const IN_FORCE = [...Object.keys(GRADES), "overdue", "captured"];
const OUT_OF_FORCE = ["superseded", "expired", "done"];

export function filtersFor(summary, { standing }) {
  const standings = [summary?.retired > 0 && "retired", isLive && "forgotten"].filter(Boolean);
  const byStanding = { name: "standing", label: "In force", values: standings };
  if (standing === "forgotten") return [byStanding];
  const scopes = [...Object.keys(SCOPES), ...(isLive ? ["derived"] : [])];
  return [
    { name: "type", label: "Type", values: Object.keys(TYPES) },
    { name: "category", label: "Category", values: summary?.categories ?? [] },
    { name: "tags", label: "Tag", values: summary?.tags ?? [] },
    { name: "scope", label: "Scope", values: scopes },
    { name: "status", label: "Status", values: standing ? OUT_OF_FORCE : IN_FORCE },
    { name: "since", label: "Written", values: Object.keys(PERIODS), names: PERIODS },
    byStanding,
    { name: "entity", label: "Entity", values: [] },
  ];
}

export function Filter({ name, label, values, names = {}, value }) {
  const isStanding = name === "standing"; // It has no "any", and each has statuses of its own.
  const choose = (next) => amend({ ...(isStanding && { status: "" }), [name]: next }, "");
  const option = (each) => html`<option value=${each}>${names[each] ?? capital(each)}</option>`;
  return html`
    <select
      hidden=${!values.length && !value}
      class=${value ? "filter set" : "filter"}
      aria-label=${label}
      value=${value}
      onChange=${(event) => choose(event.target.value)}
    >
      <option value="">${value && !isStanding ? "Any" : label}</option>
      ${[...new Set([...values, value])].filter(Boolean).map(option)}
    </select>
  `;
}
