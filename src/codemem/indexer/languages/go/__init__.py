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
            r"net/http|github\.com/(gin-gonic/gin|go-chi/chi|gorilla/mux|labstack/echo)",
            calls="New(?:Router|(?:Serve)?Mux)?|Default|(?:Handler?|Method)(?:Func)?|Group|Route"
            "|With|Use|Path(?:Prefix)?|Mount|Add|Match|Static(?:FS|File)?|File"
            "|(?i:get|post|put|patch|delete|head|options|any)",
            types=r"I?Router|RouterGroup|IRoutes|Engine|(?:Serve)?Mux|echo\.(?:Echo|Group)",
        ),
        KnownFramework(".go_clients", "net/http"),
    ],
    lacks=(),
)
