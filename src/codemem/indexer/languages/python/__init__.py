"""Python, its notebooks, and the templates of Django and Jinja."""

from codemem.indexer.family import Dialect, Family, KnownFramework

_WEB = "django|rest_framework|flask|fastapi|starlette"
# A project that holds one of these packages is that framework, and no user of it.
OWN_PACKAGES = frozenset((*_WEB.split("|"), "sqlalchemy", "pydantic", "celery"))
_JINJA = (".jinja", ".jinja2", ".j2")
_AMONG_TEMPLATES = (".html", ".htm", ".txt", ".xml", ".json")


def is_template(path: str) -> bool:
    """Django and Jinja look for theirs in folders of this name."""
    is_among_them = "/templates/" in f"/{path}" and path.endswith(_AMONG_TEMPLATES)
    return is_among_them or path.endswith(_JINJA)


FAMILY = Family(
    "python",
    __name__,
    dialects=[
        Dialect(
            "python",
            "reading:LANGUAGE",
            (".py", ".pyi", ".pyw", ".wsgi"),
            file_names=("SConstruct", "SConscript"),
            interpreters=("python", "pypy", "uv"),
        ),
        Dialect(
            "python",
            "reading:LANGUAGE",
            (".ipynb",),
            is_embedded=True,
            unwrapper="notebooks:python_in",
        ),
        Dialect("template", "templates:LANGUAGE", _JINJA, claims=is_template),
    ],
    manifests=(),
    frameworks=[
        KnownFramework(".pytest", r"_?pytest(_asyncio)?"),
        KnownFramework(
            ".callbacks", f"{_WEB}|unittest|pydantic|sqlmodel|marshmallow|wtforms|celery"
        ),
        KnownFramework(".celery", "celery"),
        KnownFramework(".django.urls", "django|rest_framework", calls=r"\w*Router"),
        KnownFramework(".django.ninja", "ninja|ninja_extra", calls=r"\w*Router|\w*API"),
        KnownFramework(".django.orm", "django"),
        KnownFramework(".django.wiring", "django"),
        KnownFramework(".fastapi", "fastapi", calls=r"\w*Router"),
        KnownFramework(".flask", "flask"),
        KnownFramework(".graphql", r"strawberry|graphene\w*|ariadne|gql"),
        KnownFramework(".python_clients", f"{_WEB}|requests|httpx"),
        KnownFramework(".sqlalchemy", "(flask_)?sqlalchemy|sqlmodel"),
        KnownFramework(".templates", f"{_WEB}|jinja2"),
    ],
    lacks=(),
)
