// The small parts that every view is built from.
import * as icons from "../../vendor/icons.js";
import { h, html } from "../../vendor/preact.js";
import { href } from "../router.js";
import { capital, gradeOf, GRADES } from "../words.js";

const ICON_OF_KIND = {
  function: "SquareFunction",
  class: "Box",
  route: "ArrowRight",
  file: "File",
  folder: "Folder",
  memory: "StickyNote",
  entity: "Shapes",
  more: "Plus",
};

export const Icon = ({ name }) => html`
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    ${icons[name].map(([tag, attributes]) => h(tag, attributes))}
  </svg>
`;

export const KindIcon = ({ kind }) => html`<${Icon} name=${ICON_OF_KIND[kind] ?? "Braces"} />`;

/** With `href` it is a link. With `label` and no children, the icon stands alone. */
export function Button({ icon, label, shortcut, look = "", children, ...attributes }) {
  const tag = attributes.href ? "a" : "button";
  const classes = `button ${look} ${children ? "" : "square"}`;
  return html`
    <${tag} type="button" class=${classes} title=${label} aria-label=${label} ...${attributes}>
      ${icon && html`<${Icon} name=${icon} />`}${children}
      ${shortcut && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
    <//>
  `;
}

/** A choice among a few, all in sight. */
export const Segments = ({ label, choices, value, onChange }) => html`
  <div class="segments" role="group" aria-label=${label}>
    ${choices.map(
      (choice) => html`
        <button type="button" aria-pressed=${choice === value} onClick=${() => onChange(choice)}>
          ${capital(choice)}
        </button>
      `,
    )}
  </div>
`;

export function Status({ links }) {
  const grade = gradeOf(links);
  const reason = (links.length === 1 && links[0].reason) || GRADES[grade];
  return html`<span class="status" data-tone=${grade} title=${reason}>${capital(grade)}</span>`;
}

export const Empty = ({ icon, title, children }) => html`
  <div class="empty">
    <span class="empty-icon"><${Icon} name=${icon} /></span>
    <h2>${title}</h2>
    ${children}
  </div>
`;

/** Messages put commands between backticks, and name memories by their ids. */
export function Message({ text }) {
  const withLinks = (words) =>
    words
      .split(/(?<=[Mm]emory )(\b(?=[a-z]*\d)[a-z\d]{10}\b)/)
      .map((part, n) => (n % 2 ? h("a", { href: href("memories", part) }, part) : part));
  const parts = text.split("`").map((part, n) => (n % 2 ? h("code", null, part) : withLinks(part)));
  return html`<p class="message">${parts}</p>`;
}

/** An error that points into a query with a caret is kept `verbatim`, so that its columns align. */
export const Problem = ({ error, verbatim }) => html`
  <div class="problem" role="alert" ref=${keepInSight}>
    <${Icon} name="CircleAlert" />
    ${verbatim ? html`<pre>${error.message}</pre>` : html`<${Message} text=${error.message} />`}
  </div>
`;

/** What stands in for an answer that is still to come, or that failed. */
export const Pending = ({ error }) =>
  error
    ? html`<div class="pending"><${Problem} error=${error} /></div>`
    : html`<div class="pending loading" role="status" aria-label="Loading" />`;

/** A ref that keeps the current item of a list in sight. */
export const keepInSight = (element) => element?.scrollIntoView({ block: "nearest" });
