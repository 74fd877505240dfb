"""What .NET's host makes and calls: registered services, middleware and filters."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.generic.spelling import CONSTRUCTOR_NAME
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location, Value

_REGISTERING = (
    *(
        f"{verb}{lifetime}"
        for verb in ("Add", "TryAdd", "AddKeyed")
        for lifetime in ("Scoped", "Transient", "Singleton")
    ),
    *("AddHostedService", "AddHttpClient", "AddDbContext", "AddExceptionHandler", "UseStartup"),
)
_CALLED = re.compile(
    r"(?:Invoke|Execute|Start|Stop|TryHandle)(?:Async)?|Configure(?:Services)?|OnModelCreating"
    r"|On(?:Action|Result|Resource)Execut\w+|On(?:Authorization|Exception)(?:Async)?"
)
_PIPELINE = "pipeline"


class Services(Framework):
    def rows(self, file: File) -> Iterator[Entry]:
        if file.is_test:
            return
        if file.calls("CreateBuilder", "CreateSlimBuilder", "CreateDefaultBuilder"):
            yield routing.application(file)
        filters = [call for call in file.calls("Add") if call.receiver.name == "Filters"]
        for call in (*file.calls("UseMiddleware"), *filters):
            yield from (routing.for_application(file, _PIPELINE, run) for run in run_for(call))

    def additions(self, file: File) -> Iterator[Addition]:
        for call in file.calls(*_REGISTERING):
            yield from call.uses(run_for(call), "registered")


def pipeline(file: File) -> list[Location]:
    """Return the middleware that runs for all of a file's routes."""
    return routing.of_application(file, _PIPELINE)


def run_for(call: Expression) -> list[Location]:
    """Return what runs of the class that a call names last, as a type or by `typeof`."""
    given = [item for each in call.types or call.arguments for item in each.items]
    classes = places(v for each in given for v in each.values if v.is_class or v.is_object)
    return [place for cls in classes[-1:] for place in run_by_host(call.file.codebase, cls)]


def run_by_host(codebase: Codebase, cls: Location) -> list[Location]:
    members = codebase.members_of(cls).items()
    hooks = places(member for name, member in members if _CALLED.fullmatch(name))
    constructors = codebase.member((Value(values.CLASS, *cls),), CONSTRUCTOR_NAME)
    return hooks + places(value for value in constructors if value.is_function)


FRAMEWORK = Services()
