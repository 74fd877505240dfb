// Syntax colours. Source is only ever put on the page as text nodes.
import { h } from "../../vendor/preact.js";
import { Prism } from "../../vendor/syntax.js";

const LONGEST_COLOURED = 600_000;
const DEEPEST_INDENT = 32;
const ALIKE = { vue: "markup", svelte: "markup", template: "markup" };

/** Return each line as a list of [text, kind of token]. */
export function tokenLines(source, language) {
  const grammar = source.length < LONGEST_COLOURED && Prism.languages[ALIKE[language] ?? language];
  const lines = [[]];
  function add(token, kind) {
    if (Array.isArray(token)) return token.forEach((inner) => add(inner, kind));
    if (token.type) return add(token.content, [token.type, token.alias ?? []].flat().join(" "));
    token.split("\n").forEach((text, index) => {
      if (index) lines.push([]);
      if (text) lines.at(-1).push([text, kind]);
    });
  }
  add(grammar ? Prism.tokenize(source, grammar) : source, "");
  return lines;
}

export const plainLine = (tokens) => `${tokens.map(([text]) => text).join("")}\n`;

/** A long line wraps to a little past its own indentation. */
export function CodeLine({ tokens }) {
  const indent = Math.min(
    plainLine(tokens).replaceAll("\t", "    ").search(/[^ ]/),
    DEEPEST_INDENT,
  );
  const token = ([text, kind]) =>
    kind && kind !== "punctuation" ? h("span", { "data-token": kind }, text) : text;
  return h("code", { style: `--hang: ${indent + 2}ch` }, tokens.map(token));
}
