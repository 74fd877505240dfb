"""What Laravel calls by itself: jobs, listeners of events, policies, and classes' hooks."""

import re
from collections.abc import Iterator

from inflection import camelize

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.laravel.classes import class_named, classes_in, library_bases
from codemem.indexer.frameworks.reading import methods_of, object_of, places, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.inference.ir import is_nameless
from codemem.indexer.inference.values import Location, Values, union
from codemem.schema.code import CLASS, FUNCTION, HOOK

_DISPATCHING = (
    *("dispatch", "dispatchSync", "dispatchNow", "dispatchIf", "dispatchUnless", "dispatch_sync"),
    *("dispatchAfterResponse", "event", "broadcast"),
)
_AUTHORISING = ("authorize", "can", "cannot", "allows", "denies", "blade_can", "blade_cannot")
_MODEL_EVENTS = r"retrieved|(?:creat|updat|sav|delet|restor|forceDelet)(?:ing|ed)"
# The methods that are called, by a library's base or by the folder that the class is in.
_CALLED = {
    r"\w*ServiceProvider": "register|boot|provides",
    "Model|User|Pivot": r"boot(?:ed|ing|[A-Z]\w*)?|casts|newEloquentBuilder|getRouteKeyName",
    "FormRequest": "rules|authorize|messages|attributes|prepareForValidation|withValidator|after",
    "JsonResource|ResourceCollection": "toArray|with",
    "Mailable": "build|envelope|content|attachments",
    "Notification": r"via|to[A-Z]\w*|shouldSend",
    "ShouldQueue|Dispatchable|Command|Jobs|Listeners|Middleware": (
        "handle|__invoke|failed|terminate|middleware|uniqueId|backoff|retryUntil|subscribe"
    ),
    "ShouldBroadcast(?:Now)?": r"broadcast[A-Z]\w*",
    "Migration": "up|down",
    "Seeder": "run",
    "Factory": "definition|configure",
    "Component": "render",
    "Rule|ValidationRule": "passes|message|validate",
    "CastsAttributes": "get|set",
    "Scope": "apply",
    "Kernel": "schedule|commands",
    "Observers": _MODEL_EVENTS,
    "Policies": "before",
}


class Events(Framework):
    def rows(self, file: File) -> Iterator[Entry]:
        pairs = [(call.argument(0), call.argument(1)) for call in file.calls("listen")]
        pairs += [pair for key in file.scopes for pair in file.variable("$listen", key).entries]
        for event, given in pairs:
            for listener in _listeners_in(given):
                yield from ((("listener", *each), listener) for each in classes_in(event))
        for key, scope in file.scopes.items() if "/Listeners/" in file.path else ():
            for first in scope.parameters[:1] if re.match("handle|__invoke", scope.name) else ():
                events = classes_in(file.expression(first.declared))
                yield from ((("listener", *each), (file.path, key)) for each in events)

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call in file.calls(*_DISPATCHING):
            named = [value.place for value in call.receiver.values if value.is_class]
            made = classes_in(call.argument(0)) if call.argument(0).is_call or not named else []
            for sent in named + made:
                yield from call.uses(methods_of(codebase, object_of(sent), "handle"), "task")
                for cls in codebase.lineage(sent):
                    yield from call.uses(codebase.learned("listener", *cls), "signal")
        for call in file.calls(*_AUTHORISING):
            policies = _policies(codebase, classes_in(call.argument(1)))
            for ability in call.argument(0).literals:
                found = methods_of(codebase, policies, camelize(ability.replace("-", "_"), False))
                yield from call.uses(found, "implicit")
        for span in (span for span in file.spans if span.kind == CLASS):
            yield from uses(span.key, _hooks(file, span.key), HOOK, span.line)


FRAMEWORK = Events()


def _listeners_in(given: Expression) -> list[Location]:
    codebase = given.file.codebase
    named = [value for item in given.items for value in item.values if value.is_function]
    handlers = (methods_of(codebase, object_of(cls), "handle") for cls in classes_in(given))
    return [place for place in places(named) if not is_nameless(place[1])] + [
        handler for found in handlers for handler in found
    ]


def _policies(codebase: Codebase, models: list[Location]) -> Values:
    named = (class_named(codebase, f"{key}Policy") for _, key in models)
    return union([object_of(policy) for found in named for policy in found])


def _hooks(file: File, key: str) -> Iterator[Location]:
    folders = {"Jobs", "Listeners", "Middleware", "Observers", "Policies"} & {*file.path.split("/")}
    signs = library_bases(file.codebase, (file.path, key)) | folders
    for sign, called in _CALLED.items():
        if any(re.fullmatch(sign, each) for each in signs):
            for name, member in file.codebase.members_of((file.path, key)).items():
                if member.kind == FUNCTION and re.fullmatch(called, name):
                    yield member.place
