"""Finds the classes that Rails knows by name, and says which of its bases a class has."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_name
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location, Values, union
from codemem.schema.code import CLASS, symbol_of

MODEL, CONTROLLER, MAILER, JOB = "model", "controller", "mailer", "job"
_ROLES = {
    "ActiveRecord": MODEL,
    "ActionController": CONTROLLER,
    "ActionMailer": MAILER,
    "ActiveJob": JOB,
    "Sidekiq": JOB,
}


def roles_declared(file: File) -> Iterator[Entry]:
    for key, scope in file.scopes.items():
        for base in map(file.expression, scope.bases if scope.kind == CLASS else ()):
            if role := _ROLES.get(base.receiver.name):
                yield ("rails role", file.path, key), role


@about_name
def _roles(codebase: Codebase, path: str, key: str) -> tuple[str, ...]:
    line = codebase.lineage((path, key))
    return tuple([role for each in line for role in codebase.declared("rails role", *each)])


def role_of(codebase: Codebase, cls: Location) -> str:
    return next(iter(_roles(codebase, *cls)), "")


def class_named(codebase: Codebase, name: str, within: str = "") -> Location | None:
    """Find `Admin::UsersController` or `admin/users_controller`, from a class outwards."""
    wanted = _plain(name)
    found = codebase.declared("class", wanted.rpartition(".")[2])
    outer = _plain(symbol_of(within)).split(".") if within else []
    for depth in range(len(outer), -1, -1):
        whole = ".".join([*outer[:depth], wanted])
        if parts := [part for part in found if _plain(symbol_of(part[1])) == whole]:
            best: Location = min(parts, key=lambda part: _rank(codebase, part[0], wanted))
            return best
    return None


def _rank(codebase: Codebase, path: str, wanted: str) -> tuple[bool, bool]:
    return codebase.is_test(path), not _plain(path).endswith(f"{wanted}.rb")


def _plain(name: str) -> str:
    return name.replace("::", ".").replace("/", ".").replace("_", "").strip(".").lower()


def result_of(codebase: Codebase, owners: Values, name: str) -> Values:
    """Return what `owner.name` gives, whether that is a method, a macro's or a variable."""
    found = []
    for each in codebase.member(owners, name):
        if each.is_function:
            found.append(codebase.returns(each.place))
        else:
            found.append(each.first if each.kind == values.CALLABLE else (each,))
    return union(found)


def macros(file: File, *names: str) -> Iterator[tuple[Expression, str, int]]:
    """Yield each call of these names in the body of a class, with the class's key and the line."""
    for call in file.calls(*names):
        for site in () if call.receiver else call.sites:
            holder = file.scopes.get(key := file.holder(site))
            if holder and holder.kind == CLASS:
                yield call, key, site[1]


def symbols(*given: Expression) -> list[str]:
    return [text for each in given for text in each.literals]


def option(call: Expression, name: str) -> str:
    return next(iter(call.keyword(name).literals), "")
