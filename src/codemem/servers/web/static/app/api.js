// Calls to the server or, in an exported page, to its recording.
import { useEffect, useLayoutEffect, useState } from "../vendor/preact.js";
import { recording, replay } from "./recording.js";
import { store } from "./store.js";

/** False in an exported page, which can only be read. */
export const isLive = !recording;

const token = new URLSearchParams(location.search).get("token");
const UNREACHABLE = "The viewer has stopped. Run `codemem web`, and open the address it prints.";

/** It goes up whenever what the page shows may be out of date. */
export const revision = store(0);

/** By call, the warnings that came with its last answer. */
export const notices = store({});

const awaited = new Set();
let writesMade = 0;

async function post(name, args) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(args),
  }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (response.ok) return response.json();
  const isJson = response.headers.get("Content-Type") === "application/json";
  const refusal = isJson ? await response.json() : { error: await response.text() };
  throw Object.assign(new Error(refusal.error), {
    isConflict: response.status === 409,
    mayOverride: refusal.may_override,
  });
}

/** Make a call that reads. */
export async function call(name, args = {}) {
  if (recording) return replay(name, args);
  const { answer, warnings } = await post(name, args);
  if (String(warnings) !== String(notices.get()[name] ?? []))
    notices.set({ ...notices.get(), [name]: warnings });
  return answer;
}

/** Have everything on the page ask again. */
export const refresh = () => revision.set(revision.get() + 1);

/** Resolves when the page has had the answers that it is about to ask for. */
export const caughtUp = () =>
  new Promise((wake) => setTimeout(wake)).then(() => Promise.allSettled(awaited));

/** Make a call that writes. It resolves to its `answer` and its `warnings`. */
export const change = (name, args) => post(name, args).finally(() => (writesMade++, refresh()));

/**
 * A hook: the answer to a call, or nothing while `args` is null.
 * The last answer stays until the next arrives, so that the page does not flicker.
 * `writes` counts the page's own changes before it, which tells their effects from other people's.
 */
export function useAnswer(name, args = {}, ask = call) {
  const question = JSON.stringify(args);
  const [answer, setAnswer] = useState({});
  const askedAt = revision.use();
  useLayoutEffect(() => {
    if (!args) return setAnswer({ question });
    let isWanted = true;
    const asked = { question, askedAt, writes: writesMade };
    const asking = ask(name, args, () => isWanted).then(
      (data) => isWanted && setAnswer({ ...asked, data }),
      (error) => isWanted && setAnswer({ ...asked, error }),
    );
    awaited.add(asking);
    asking.then(() => awaited.delete(asking));
    return () => ((isWanted = false), awaited.delete(asking));
  }, [name, question, askedAt]);
  return { ...answer, isCurrent: answer.question === question, isBehind: answer.askedAt !== askedAt };
}

/** By name, the last slow call. A browser has six connections, and these must not take them all. */
const turns = {};

function callInTurn(name, args, isWanted) {
  const turn = Promise.allSettled([turns[name]]).then(() => isWanted() && call(name, args));
  return (turns[name] = turn);
}

/** A hook: `useAnswer`, for a call that may take seconds. */
export const useSlowAnswer = (name, args = {}) => useAnswer(name, args, callInTurn);

/** A hook: a value that is being typed, once the typing pauses. */
export function useSettled(value) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 120);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
