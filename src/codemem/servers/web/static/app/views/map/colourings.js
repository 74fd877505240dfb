// The ways to colour the map. A shade is a name that styles/map.css gives a colour.
import { number, plural } from "../../words.js";

const stepped = (prefix, thresholds) => (value) => {
  const step = thresholds.filter((threshold) => value >= threshold).length;
  return step ? `${prefix}-${step}` : "none";
};

export const HARD = 6;
export const complexityShade = stepped("heat", [HARD, 11, 21, 31]);
const memoriesShade = stepped("known", [1, 2, 4, 8]);

/** Rounded as reports round it: only none is 0, and only all is 100. */
const percentRun = ({ covered, measured }) =>
  covered === measured ? 100 : covered && Math.min(99, Math.max(1, Math.round((100 * covered) / measured)));
export const shareRun = (tile) =>
  `${percentRun(tile)}% run by tests: ${number(tile.covered)} of ${plural(tile.measured, "line")}`;
export const filesMeasured = (tile) =>
  `${number(tile.measured_files)} of ${plural(tile.files, "file")} measured`;
const COVERAGE_SHADES = [[90, "fresh"], [50, "heat-1"], [1, "heat-3"], [0, "heat-4"]];

export const COLOURINGS = {
  complexity: {
    meaning: "Hardest function with no memory",
    shade: (tile) =>
      tile.memories && tile.complexity < HARD ? "known-1" : complexityShade(tile.complexity),
    legend: {
      none: "1–5",
      "heat-1": "6–10",
      "heat-2": "11–20",
      "heat-3": "21–30",
      "heat-4": "31+",
      "known-1": "Has a memory",
    },
  },
  memories: {
    meaning: "Linked memories",
    shade: (tile) => memoriesShade(tile.memories),
    legend: { none: "0", "known-1": "1", "known-2": "2–3", "known-3": "4–7", "known-4": "8+" },
  },
  staleness: {
    meaning: "Worst link",
    shade: ({ status }) => status ?? "none",
    legend: { none: "No memories", fresh: "Holds", changed: "In doubt", missing: "Missing" },
  },
  coverage: {
    meaning: "Run by tests",
    shade(tile) {
      if (tile.outdated > tile.measured) return "outdated";
      return tile.measured ? COVERAGE_SHADES.find(([least]) => percentRun(tile) >= least)[1] : "none";
    },
    legend: {
      "heat-4": "0%",
      "heat-3": "1–49%",
      "heat-1": "50–89%",
      fresh: "90%+",
      outdated: "Changed since",
      none: "Not measured",
    },
  },
};
