// Keeps the reader's place in the source: through Back, a reload, and changes to the page.
import { useLayoutEffect, useMemo, useRef } from "../../../vendor/preact.js";
import { route } from "../../router.js";

const SCROLL_PAUSE = 100;
const LEAST_IN_SIGHT = 160;

const lineIn = (scroller, number) =>
  scroller.querySelector(`.number[data-number="${number}"]`)?.parentElement;
const offsetIn = (scroller, element) =>
  element.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

/** Return a line in sight, the selection's first if it is, and how far down the pane it is. */
function readPosition(scroller, selected) {
  const isBelowTop = (element) => offsetIn(scroller, element) + element.offsetHeight > 0;
  const first = lineIn(scroller, selected);
  const isInSight = first && isBelowTop(first) && offsetIn(scroller, first) < scroller.clientHeight;
  const block = [...scroller.querySelectorAll(".block")].find(isBelowTop);
  if (!block) return null;
  const row = isInSight ? first : [...block.children].find(isBelowTop);
  const line = Number(row.querySelector(".number")?.dataset.number ?? block.dataset.start);
  return { line, offset: offsetIn(scroller, row), selected };
}

function reveal(scroller, number, room) {
  const line = lineIn(scroller, number);
  // In a narrow window a line's notes are above it, and must be in sight too.
  const notes = !line?.previousElementSibling && line?.parentElement.previousElementSibling;
  const top = notes?.matches?.(".notes") ? notes : line;
  if (!top) return;
  const isInSight =
    line.offsetHeight > 0 && // A far line may not be laid out, and then seems to be at the top.
    offsetIn(scroller, top) >= 0 &&
    offsetIn(scroller, line) < scroller.clientHeight - room;
  if (!isInSight) top.scrollIntoView();
}

/** A hook. It returns the line that must be drawn in full, since it is about to be scrolled to. */
export function useReadingPosition(element, file, selected) {
  const { visit } = route.get();
  const last = useRef({});
  // This runs before the page changes, and so sees where the reader was.
  const wanted = useMemo(() => {
    const isArrival = last.current.visit !== visit;
    const was = isArrival ? history.state : readPosition(element.current, last.current.selected);
    const shift = was?.selected && selected ? selected - was.selected : 0;
    const isNewSelection = !isArrival && selected && !last.current.selected;
    return was?.line && !isNewSelection ? { line: was.line + shift, offset: was.offset } : null;
  }, [visit, file, Boolean(selected)]);
  const room = last.current.visit === visit ? 0 : LEAST_IN_SIGHT;
  last.current = { visit, selected };

  useLayoutEffect(() => {
    const scroller = element.current;
    const line = wanted && lineIn(scroller, wanted.line);
    if (!line) return reveal(scroller, selected, room);
    line.scrollIntoView(); // The browser lays out what is far away only once it is brought near.
    scroller.scrollTop += offsetIn(scroller, line) - wanted.offset;
  }, [visit, wanted, Boolean(selected)]);

  useLayoutEffect(() => {
    const scroller = element.current;
    let timer;
    const keep = () => history.replaceState(readPosition(scroller, last.current.selected), "");
    function onScroll() {
      const address = location.hash;
      clearTimeout(timer);
      timer = setTimeout(() => address === location.hash && keep(), SCROLL_PAUSE);
    }
    scroller.addEventListener("scroll", onScroll);
    return () => clearTimeout(timer);
  }, []);
  return wanted?.line ?? selected;
}
