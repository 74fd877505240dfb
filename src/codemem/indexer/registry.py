"""The supported languages. A grammar is loaded only when one of its files is met."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from codemem.indexer.language import Language


class Dialect(NamedTuple):
    """One grammar, and the files that it reads."""

    language: str  # CodeFile.language
    implementation: str  # `module:attribute` under codemem.indexer.languages
    suffixes: tuple[str, ...]
    family: str  # Dialects of a family are resolved together, by the first one listed.
    manifests: tuple[str, ...] = ()  # File name patterns that bear on resolution.

    @property
    def is_embedded(self) -> bool:
        """Whether its code sits inside another format, so that no part of a file parses alone."""
        return self == NOTEBOOK or self.implementation.startswith("node.components")


_TOOLS = ("babel", "craco", "nuxt", "rollup", "rspack", "svelte", "vite", "vitest", "vue")
BUNDLER_CONFIGS = ("webpack.*[jt]s", *(f"{tool}.config.*[jt]s" for tool in _TOOLS))
_NODE = ("package.json", "tsconfig*.json", "jsconfig*.json", *BUNDLER_CONFIGS)
_JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs", ".es6")
_CPP = (".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc")
_CPP_AND_KIN = (*_CPP, ".inl", ".cppm", ".ixx", ".cu", ".cuh", ".ino")
_RUBY = (".rb", ".rake", ".ru", ".rbw", ".gemspec", ".jbuilder", ".thor")
_TEMPLATE_SUFFIXES = (".html", ".htm", ".txt", ".xml", ".json")
NOTEBOOK = Dialect("python", "python.reading:LANGUAGE", (".ipynb",), "python")

TEMPLATE = Dialect("template", "python.templates:LANGUAGE", (".jinja", ".jinja2", ".j2"), "python")
DIALECTS = (
    Dialect("python", "python.reading:LANGUAGE", (".py", ".pyi", ".pyw", ".wsgi"), "python"),
    NOTEBOOK,
    TEMPLATE,
    Dialect("typescript", "node.typescript:LANGUAGE", (".ts", ".mts", ".cts"), "node", _NODE),
    Dialect("typescript", "node.typescript:TSX", (".tsx",), "node"),
    Dialect("javascript", "node.typescript:TSX", _JAVASCRIPT, "node"),
    Dialect("vue", "node.components:VUE", (".vue",), "node"),
    Dialect("svelte", "node.components:SVELTE", (".svelte",), "node"),
    Dialect("go", "go.reading:LANGUAGE", (".go",), "go", ("go.mod",)),
    Dialect("java", "jvm.java:LANGUAGE", (".java",), "jvm"),
    Dialect("kotlin", "jvm.kotlin:LANGUAGE", (".kt", ".kts"), "jvm"),
    Dialect("rust", "rust.reading:LANGUAGE", (".rs",), "rust", ("Cargo.toml",)),
    Dialect("csharp", "csharp.reading:LANGUAGE", (".cs", ".csx"), "csharp"),
    Dialect("cpp", "c.reading:CPP", _CPP_AND_KIN, "c"),
    Dialect("c", "c.reading:PLAIN", (".c",), "c"),
    Dialect("c", "c.reading:CPP", (".h",), "c"),
    Dialect("ruby", "ruby.reading:LANGUAGE", _RUBY, "ruby"),
    Dialect("php", "php.reading:LANGUAGE", (".php", ".phtml"), "php"),
)

_BY_SUFFIX = {suffix: dialect for dialect in DIALECTS for suffix in dialect.suffixes}
BY_LANGUAGE = {dialect.language: dialect for dialect in reversed(DIALECTS)}


def dialect_of(path: str, language: str = "") -> Dialect | None:
    """Return the dialect that reads this path, or None when it is not source code.

    A `language` overrules the suffix. See `recognising`.
    """
    by_suffix = _BY_SUFFIX.get(path[path.rfind(".") :]) or (TEMPLATE if is_template(path) else None)
    if by_suffix and language in ("", by_suffix.language):
        return by_suffix
    return BY_LANGUAGE.get(language)


def is_template(path: str) -> bool:
    """Django and Jinja look for theirs in folders of this name."""
    is_among_them = "/templates/" in f"/{path}" and path.endswith(_TEMPLATE_SUFFIXES)
    return is_among_them or path.endswith(TEMPLATE.suffixes)


@cache
def load(dialect: Dialect) -> "Language":
    module, _, attribute = dialect.implementation.partition(":")
    language: Language = getattr(import_module(f"codemem.indexer.languages.{module}"), attribute)
    return language


def load_family(family: str) -> "Language":
    """Return the language that resolves a family's files."""
    return load(next(dialect for dialect in DIALECTS if dialect.family == family))
