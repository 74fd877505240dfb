"""Go."""

from codemem.indexer.family import Dialect, Family, KnownFramework

FAMILY = Family(
    "go",
    __name__,
    dialects=[Dialect("go", "reading:LANGUAGE", (".go",))],
    manifests=("go.mod",),
    frameworks=[
        KnownFramework(
            ".go_http",
            r"net/http|github\.com/(gin-gonic/gin|go-chi/chi)",
            calls="New(?:Router|ServeMux)?|Default|(?:Handle|Method)(?:Func)?|Group|Route|With"
            "|(?i:get|post|put|patch|delete|head|options|any)",
            types="I?Router|RouterGroup|IRoutes|Engine|(?:Serve)?Mux",
        )
    ],
    lacks=(),
)
