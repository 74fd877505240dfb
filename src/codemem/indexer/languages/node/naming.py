from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"toString|toJSON|valueOf|then|handleEvent|\[?Symbol\..*|\w+Callback",
    run_on_loading=NEVER,
    override_mark="",
    harmless=r"\w*Error|Omit|Pick|Partial|Record",
    computed_lookup=(
        r"[\w)]\[(?![\"']\w*[\"']\]|\d)[^\]\n]+\]!?(?:\?\.)?(?:\(|\.call\(|\.apply\(|\.bind\()"
        r"|\b(?:this|window|globalThis)(?: as \w+\))?\[(?![\"']\w*[\"']\])|\w\[`|\bReflect\.get\("
        # A whole module that is handed on, or gone through.
        r"|import \* as (\w+) (?=(?s:.*?)(?:[(,=:] ?|\bin |\.\.\.)\1(?![\w$.]))"
        r"|const (\w+) = require\((?=(?s:.*?)\bObject\.(?:values|entries|keys)\(\2\))"
    ),
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:describe|it|test|suite|context)(?:\.\w+)*\(\s*",
    exported=(  # Also what is a property of some object, which may have been handed on.
        r"(?!private (?:(?:async |abstract )?(?:function|const|let|var|class|type|interface|enum)\b"
        r"|\s*(?:private\b|(?:static |async )*#)))"
    ),
    marks_exports=True,
    not_importable=NEVER,
)
