// A memory as its form holds it, and what of that is sent.
import { dayOf } from "../words.js";

export const draftOf = (memory, target) => ({
  text: memory?.content ?? "",
  title: memory?.title ?? "",
  type: memory?.type ?? "",
  category: memory?.category ?? "",
  tags: memory?.tags.join(", ") ?? "",
  importance: String(memory?.importance ?? 0.5),
  due: memory?.due_at ? dayOf(memory.due_at) : "",
  expires: memory?.expires_at ? dayOf(memory.expires_at) : "",
  scope: "",
  at: target ?? "",
});

export const touched = (draft, first) =>
  Object.fromEntries(Object.entries(draft).filter(([name, value]) => value !== first[name]));

const tagsIn = (text) => text.split(",").map((tag) => tag.trim()).filter(Boolean);

/** A memory lasts through the day on which it expires. */
function lifetimeUntil(day) {
  const minutes = Math.floor((new Date(`${day}T23:59:00`) - Date.now()) / 60_000);
  if (minutes < 1) throw new Error("The day on which it expires has passed. Choose a later one.");
  return `${minutes}m`;
}

/** Only what was touched is sent, so that saving keeps everything else as it is. */
export function argumentsFor(draft, first) {
  const { expires, ...fields } = touched(draft, first);
  if ("tags" in fields) fields.tags = tagsIn(draft.tags);
  if ("importance" in fields) fields.importance = Number(draft.importance);
  if (expires !== undefined) fields.ttl = expires && lifetimeUntil(expires);
  return fields;
}

/** Lay what was touched over someone else's version. Tags are added and removed one by one. */
export function rebased(draft, first, theirs) {
  const [mine, before] = [tagsIn(draft.tags), tagsIn(first.tags)];
  const kept = theirs.tags.filter((tag) => mine.includes(tag) || !before.includes(tag));
  const tags = new Set([...kept, ...mine.filter((tag) => !before.includes(tag))]);
  return { ...draftOf(theirs), ...touched(draft, first), tags: [...tags].join(", ") };
}
