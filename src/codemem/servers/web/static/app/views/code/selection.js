// What an address selects in a file, and where that has gone if it was renamed or moved.
import { useLayoutEffect, useRef } from "../../../vendor/preact.js";
import { isLive, refresh, useAnswer } from "../../api.js";
import { selection, sighting, targetNow } from "../../memory/subject.js";
import { amend, route } from "../../router.js";
import { toast, toastError } from "../../ui/toast.js";
import { linesIn, targetOf } from "../../words.js";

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

/** A hook that keeps chosen lines chosen while the file is edited, and tells a new memory of them. */
export function useSelection(file, { symbol, line }, chosen) {
  const span = spanOf(null, { line });
  const choice = JSON.stringify([file?.path, line, route.get().visit]);
  // The numbers in the address belong to the text that was shown when they were chosen.
  const lines = useRef({});
  if (lines.current.choice !== choice) {
    const seen = file && span && sighting(file, `:${span.first}-${span.last}`, span.first);
    lines.current = { choice, seen };
  }
  const { seen } = lines.current;
  useLayoutEffect(() => {
    selection.set(chosen ? sighting(file, chosen.key, chosen.line) : !symbol && seen ? seen : null);
    return () => selection.set(null);
  });
  useLayoutEffect(() => {
    if (!seen || seen.text === file.text) return;
    let isWanted = true;
    function choose(numbers) {
      lines.current = {};
      amend({ line: numbers?.replace(/^(\d+)-\1$/, "$1") });
    }
    targetNow(seen).then(
      (target) => isWanted && choose(linesIn(target.slice(target.lastIndexOf(":")))),
      (error) => isWanted && (choose(), toastError(error)),
    );
    return () => (isWanted = false);
  }, [seen, file?.text]);
}
