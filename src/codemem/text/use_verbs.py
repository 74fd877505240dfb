"""Says in words what an edge's start does to its end."""

from codemem.schema import code

# Steps that are no edges: to the definition around one, and to a test that was seen to run it.
HOLDS, MEASURED, MEASURED_BEFORE = "holds", "measured", "measured before"
LEFT_OVER = "left over"  # Nor is that from a definition which is gone to what still names it.
UNRESOLVED = "unresolved"  # Nor that to what spells a name, or may run the code unseen.

_BY_KIND = {
    HOLDS: "holds",
    code.CALLS: "calls",
    code.IMPORTS: "imports",
    code.INHERITS: "inherits from",
    code.OVERRIDES: "overrides",
}
_BY_LABEL = {
    **dict.fromkeys(code.UNSURE_CALLS, "may call"),
    MEASURED: "was measured to run",
    MEASURED_BEFORE: "was measured to run an older version of",
    LEFT_OVER: "still names",
    UNRESOLVED: "may use",
    "passed": "passes",
    "stored": "stores",
    "registered": "registers",
    "read": "reads",
    "written": "writes",
    "decorator": "is decorated by",
    "implicit": "implicitly calls",
    "handler": "is handled by",
    code.SAME_LINE: "shares a line with",
    "middleware": "passes through",
    "dependency": "depends on",
    "signal": "signals",
    "task": "queues",
    "command": "runs",
    "alters": "alters",
    "altered by": "is altered by",
    code.RUNS_WHEN_LOADED: "calls",
    code.HOOK: "has the hook",
    code.REQUEST: "requests",
    code.REDIRECT: "redirects to",
    code.LINK: "links to",
}


def verb_of(kind: str, label: str) -> str:
    return _BY_LABEL.get(label) or _BY_KIND.get(kind, "uses")
