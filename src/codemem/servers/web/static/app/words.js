// The product's vocabulary, and how numbers and times are written.
export const TYPES = {
  semantic: "Facts and decisions",
  procedural: "How to do something",
  prospective: "What is to be done",
  episodic: "What happened",
  working: "The task in hand",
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
  forgotten: "This memory was forgotten",
};

/** What a link's status comes to, once it is known whether the change bears on the memory. */
export const GRADES = {
  missing: "The code is gone",
  "syntax error": "Its file has a syntax error, which may hide the code",
  "in doubt": "Its code, or what that uses, changed in a way that bears on it",
  "minor change": "The code changed, in a way that does not seem to bear on it",
  unverified: "The code is there, with nothing to compare it with",
  moved: "The code was renamed or moved, and is otherwise the same",
  fresh: "The code is as it was",
};

export function gradeOfLink({ status, doubtful, reason }) {
  if (status === "missing") return reason?.includes("syntax error") ? "syntax error" : status;
  if (doubtful) return "in doubt";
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
/** All that a memory's row can be labelled with. views/statuses.py has the same, for the server. */
export const statusesOf = (memory) =>
  [memory.retired ?? gradeOf(memory.links), memory.captured && "captured", isOverdue(memory) && "overdue"];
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

/** A deadline, as "Mar 31, 2027", with the time of day unless it is a bare date. */
export function dateOf(time) {
  const style = isBareDate(time) ? { timeZone: "UTC" } : { timeStyle: "short" };
  return new Date(time).toLocaleString("en", { dateStyle: "medium", ...style });
}

/** The periods that the list offers, as the server reads them. */
export const PERIODS = {
  "1d": "Past day",
  "7d": "Past week",
  "30d": "Past month",
  "90d": "Past 3 months",
  "365d": "Past year",
};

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
