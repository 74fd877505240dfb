"""The known frameworks. Each is one module with a `FRAMEWORK`, loaded only if it is used."""

import re
from collections.abc import Iterable

_PYTHON_WEB = "django|rest_framework|flask|fastapi|starlette"
# A project that holds one of these packages is that framework, and no user of it.
OWN_PACKAGES = frozenset((*_PYTHON_WEB.split("|"), "sqlalchemy", "pydantic", "celery"))

# By family of languages: each module here, and the imports that show it to be in use.
_SIGNS = {
    "python": {
        "pytest": r"_?pytest(_asyncio)?",
        "callbacks": rf"{_PYTHON_WEB}|unittest|pydantic|sqlmodel|marshmallow|wtforms|celery",
        "celery": "celery",
        "django.urls": "django",
        "django.orm": "django",
        "django.wiring": "django",
        "fastapi": "fastapi",
        "flask": "flask",
        "python_clients": rf"{_PYTHON_WEB}|requests|httpx",
        "sqlalchemy": "(flask_)?sqlalchemy|sqlmodel",
        "templates": _PYTHON_WEB + "|jinja2",
    },
    "node": {
        "angular": "@angular/core",
        "express": "express",
        "nestjs": "@nestjs/common",
        "nextjs": "next",
        "node_clients": ".*",
        "zustand": "zustand",
    },
    "go": {"go_http": r"net/http|github\.com/(gin-gonic/gin|go-chi/chi)"},
    "jvm": {"spring": r"org\.springframework", "lombok": "lombok"},
    "php": {"laravel": "Illuminate"},
}


def frameworks_shown(family: str, imports: Iterable[str]) -> list[str]:
    """Return the module of each framework that a file with these imports uses."""
    listed = "\n".join(imports) + "\n"
    return [
        f"{__name__}.{name}"
        for name, sign in _SIGNS.get(family, {}).items()
        if re.search(rf"(?m)^(?:{sign})[./\n]", listed)
    ]
