// The memory that is being read stays in hand, whatever other writers do to the list around it.
import { useRef } from "../../vendor/preact.js";

/**
 * A hook: the `memory` with the `wanted` id, or else the first, and its `position`.
 * When the reader's own action takes it off the list, the next one takes its place.
 * When something else does, it stays, and `hasLeft`.
 */
export function useInHand(memories, wanted, { question, writes }) {
  const hand = useRef({});
  if (!memories) return {};
  const asked = `${wanted} ${question}`;
  if (hand.current.asked !== asked) hand.current = { asked, position: 0 };
  const last = hand.current;
  const id = last.memory?.id ?? wanted;
  let position = memories.findIndex((memory) => memory.id === id);
  if (position < 0) {
    if (id && !last.memory) return {};
    if (id && writes === last.writes) return { ...last, hasLeft: true };
    position = Math.max(0, Math.min(last.position, memories.length - 1));
  }
  return (hand.current = { asked, writes, position, memory: memories[position] });
}
