// What an address selects in a file, and where that has gone if it was renamed or moved.
import { useLayoutEffect } from "../../../vendor/preact.js";
import { isLive, refresh, useAnswer } from "../../api.js";
import { amend } from "../../router.js";
import { toast } from "../../ui/toast.js";
import { targetOf } from "../../words.js";

/** The definition that an address names. Among overloads, the line decides. */
export function chosenIn({ definitions }, { symbol, line }) {
  const exact = definitions.find((each) => each.symbol === symbol && each.line === Number(line));
  return exact ?? definitions.find((each) => each.key === symbol);
}

/** The first and last line to mark: those that the address gives, or else its definition's. */
export function spanOf(chosen, { line = "" }) {
  const [, first, last = first] = line.match(/^(\d+)(?:-(\d+))?$/) ?? [];
  if (first && Number(first) !== chosen?.line)
    return { first: Number(first), last: Number(last), isRange: !chosen };
  return chosen && { first: chosen.first_line, last: chosen.last_line };
}

/** A hook that keeps the address on its code. It returns whether the code may yet be found. */
export function useFollowing(path, { symbol, line }, file, chosen) {
  const key = chosen?.key ?? symbol;
  const target = targetOf(path, key);
  const { data: now, isCurrent } = useAnswer("follow", isLive && path ? { target } : null);
  const hasMoved = isCurrent && now && now.target !== target;
  useLayoutEffect(() => {
    if (hasMoved) {
      amend({ symbol: now.key, line: !key && line }, now.path);
      toast(`${key ?? path} is now ${now.path === path ? now.key : now.target}.`);
    } else if (chosen && chosen.line === Number(line)) {
      amend({ symbol: chosen.key, line: "" }); // Unlike the line, the key outlasts an edit.
    }
  });
  // Routes may have become known since the file was read.
  const isNewerThanFile = Boolean(isCurrent && now && !hasMoved && symbol && file && !chosen);
  useLayoutEffect(() => void (isNewerThanFile && refresh()), [isNewerThanFile]);
  return !isCurrent || hasMoved || isNewerThanFile;
}
