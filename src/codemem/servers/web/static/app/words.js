// The product's vocabulary, and how numbers and times are written.
export const TYPES = {
  semantic: "Facts and decisions",
  procedural: "How to do something",
  prospective: "What is to be done",
  episodic: "What happened",
  working: "The task in hand",
};

export const STATUSES = {
  fresh: "The code is as it was",
  moved: "The code was renamed or moved, and is otherwise the same",
  unverified: "The code is there, with nothing to compare it with",
  changed: "The code has changed since this was written or confirmed",
  missing: "The code is gone",
};

export const SCOPES = {
  team: "Committed with the code",
  private: "Only for you, in this project",
  user: "Only for you, in every project",
};

export const RETIRED = {
  superseded: "A newer memory has replaced this one",
  expired: "This memory has expired",
  done: "This is done",
};

/** What a link's status comes to, once it is known whether the change bears on the memory. */
export const GRADES = {
  missing: STATUSES.missing,
  "in doubt": "Its code, or what that uses, changed in a way that bears on it",
  "minor change": "The code changed, in a way that does not seem to bear on it",
  unverified: STATUSES.unverified,
  moved: STATUSES.moved,
  fresh: STATUSES.fresh,
};

function gradeOfLink({ status, doubtful }) {
  if (doubtful && status !== "missing") return "in doubt";
  return status === "changed" ? "minor change" : status;
}

/** The worst grade of some links. Mentions count only if they are all there is. */
export function gradeOf(links) {
  const explicit = links.filter((link) => link.explicit);
  const grades = (explicit.length ? explicit : links).map(gradeOfLink);
  return Object.keys(GRADES).find((grade) => grades.includes(grade)) ?? "fresh";
}

/** As for `check`: an episode stays true whatever becomes of its code. */
export const needsReview = ({ type, retired, scope, links }) =>
  type !== "episodic" && !retired && scope !== "derived" &&
  links.some((link) => link.explicit && link.doubtful);
/** It differs once a memory was edited, or its code has changed further. */
export const stateOf = ({ title, content, version, links }) =>
  JSON.stringify([title, content, version, links.map((link) => [link.status, link.fingerprint])]);
export const isOverdue = ({ due_at: due, retired }) =>
  Boolean(due) && !retired && (isBareDate(due) ? dayOf(due) < dayOf() : new Date(due) < Date.now());
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const sentence = (text) => `${capital(text).replace(/\.$/, "")}.`;
export const number = (count) => count.toLocaleString("en");
export const plural = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;
export const countMemories = (count) => plural(count, "memory", "memories");
export const baseName = (path) => path.replace(/\/$/, "").split("/").pop();
export const parentOf = (path) => path.replace(/[^/]*\/?$/, "");
/** A definition's key without the number that tells overloads apart. */
export const symbolOf = (key) => key.replace(/#\d+$/, "");
/** Lines, as `:3-4`, and a section, as `#backups`, follow their path directly. */
export function targetOf(path, key) {
  const isSection = key?.startsWith("#") && /\.(md[xc]?|markdown)$/i.test(path);
  return !key || isSection || linesIn(key) ? path + (key ?? "") : `${path}::${key}`;
}
export const linesIn = (key) => key?.match(/^:(\d+-\d+)$/)?.[1];
/** What a link or a node is called. */
export const nameOf = ({ path, symbol }) =>
  linesIn(symbol) ? baseName(path) + symbol : (symbol ?? path);
export const projectName = document.body.dataset.project;

/** A memory in one line, without its Markdown. */
export const headline = (memory) => plainText(memory.title || memory.content);
export const plainText = (text) =>
  text.slice(0, 400).replace(MARKUP, (_, code, bold) => code ?? plainText(bold ?? ""));
const MARKUP = /^```\w*|^#+ |`([^`\n]+)`|(?<![\w*])\*\*(\S(?:.*?\S)??)\*\*(?![\w*])/gm;

const isBareDate = (time) => time?.endsWith("T00:00:00Z");
/** The reader's date at some time, or now, as 2027-03-31. A bare date reads back as it was given. */
export const dayOf = (time) =>
  isBareDate(time) ? time.slice(0, 10) : new Date(time ?? Date.now()).toLocaleDateString("sv");

const SECONDS = {
  year: 31536000,
  month: 2592000,
  week: 604800,
  day: 86400,
  hour: 3600,
  minute: 60,
};
const relative = new Intl.RelativeTimeFormat("en");

export function ago(time) {
  const seconds = (new Date(time) - Date.now()) / 1000;
  const unit = Object.keys(SECONDS).find((name) => Math.abs(seconds) >= SECONDS[name]);
  return unit ? relative.format(Math.trunc(seconds / SECONDS[unit]), unit) : "just now";
}
