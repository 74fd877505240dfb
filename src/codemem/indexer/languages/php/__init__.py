"""PHP, and Blade's templates."""

from codemem.indexer.family import Dialect, Family, KnownFramework

_ROUTING = (
    "get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect|fallback"
    "|(?:apiR|r)esources?|(?:apiS|s)ingleton|group|prefix|name|as|middleware|require(?:_once)?"
    "|controller|namespace|domain|withoutMiddleware|scopeBindings"
)

FAMILY = Family(
    "php",
    __name__,
    dialects=[
        Dialect(
            "php", "reading:LANGUAGE", (".php", ".phtml"), interpreters=("php",), strings=("<<END",)
        ),
        Dialect("php", "blade:LANGUAGE", (".blade.php",), strings=("<<END",)),
    ],
    manifests=(),
    frameworks=[
        KnownFramework(".laravel.container", "Illuminate"),
        KnownFramework(".laravel.eloquent", "Illuminate"),
        KnownFramework(".laravel.events", "Illuminate"),
        KnownFramework(".laravel.requests", "Illuminate"),
        KnownFramework(".laravel.routes", "Illuminate", calls=_ROUTING, types="Router"),
        KnownFramework(".laravel.views", "Illuminate"),
    ],
    lacks=("borders", "registry"),
)
