"""Reads the path aliases in a bundler's or a framework's config, which is never run."""

from collections.abc import Iterator

from tree_sitter import Node

from codemem.indexer.generic.paths import file_name, folder_of, join
from codemem.indexer.languages.node.settings import key_of, nodes_in, strings_in

# By tool, what its projects have without saying so.
_GIVEN = {
    "svelte": {"$lib": ["src/lib"]},
    "nuxt": {"~": ["app", "."], "@": ["app", "."], "~~": ["."], "@@": ["."]},
    "vue": {"@": ["src"]},
}


def aliases_in(path: str, text: str) -> dict[str, list[str]]:
    """Return a table like a tsconfig's `paths`, with places counted from the project's root."""
    tool = file_name(path).partition(".")[0]
    aliases = dict(_GIVEN.get(tool, {}))
    for node in nodes_in(text):
        if node.type == "pair" and key_of(node) == "alias":
            for name, value in _entries(node.child_by_field_name("value")):
                place = "/".join(strings_in(value))
                # Outside SvelteKit, a plain name stands for another package.
                if place and (value.type != "string" or place[0] in "./" or tool == "svelte"):
                    aliases[name] = [place]
    paths = {}
    for name, places in aliases.items():
        found = [join(folder_of(path), place.strip("/").removesuffix("/*")) for place in places]
        paths[name.removesuffix("$").removesuffix("/*")] = found
        if not name.endswith("$"):  # webpack's mark for an alias that takes nothing after it.
            paths[f"{name.removesuffix('/*').rstrip('/')}/*"] = [join(f, "*") for f in found]
    return paths


def _entries(table: Node | None) -> Iterator[tuple[str, Node]]:
    """An alias is a pair in an object, or a `find` with its `replacement` in an array."""
    for child in table.named_children if table else ():
        if child.type == "pair" and (value := child.child_by_field_name("value")):
            yield key_of(child), value
        elif child.type == "object" and table and table.type == "array":
            parts = dict(_entries(child))
            if "replacement" in parts and (find := parts.get("find")) and find.type == "string":
                yield "".join(strings_in(find)), parts["replacement"]
