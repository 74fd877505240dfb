"""Says why a call, or an override, does not fit what a function now takes and gives."""

import re
from typing import NamedTuple

from codemem.indexer.arguments import Arguments, Parameter, Parameters
from codemem.schema.code import ASYNC, CLASS, PROPERTY, Definition
from codemem.text.display import first_few, plural

_MOST_NAMED = 3
_TYPE_ARGUMENTS = r"(?<=\w)(?<!Optional)(?<!Union)(?:<.*>|\[.+\])"
_SAYS_NOTHING = {"optional", "union", "none", "null", "undefined", "const", "final", "readonly"}
_ANYTHING = {"any", "object", "unknown", "mixed", "interface"}


class Misfit(NamedTuple):
    reason: str
    is_unsure: bool = False


UNTOLD = Misfit("has other parameters now", is_unsure=True)  # For a call that cannot be counted.


class Versions(NamedTuple):
    """A function before and after. `taken` has the parameters of each overload, its own first."""

    old: Definition
    now: Definition
    before: Parameters
    taken: list[Parameters]

    @property
    def are_classes(self) -> bool:
        """Then the parameters may be mere fields, which only a call that fitted bears out."""
        return self.old.kind == self.now.kind == CLASS

    @property
    def is_narrower(self) -> bool:
        """Whether some call that fitted does not."""
        fullest = _fullest_call(self.before)
        needed = sum(not each.is_optional for each in self.before.by_position)
        return any(map(self._refusal, (fullest, fullest._replace(by_position=needed))))

    def of_call(self, given: Arguments, *, is_edited: bool) -> Misfit | None:
        """Whoever edited a call has seen to its types and its order."""
        if self.now.flags & ~self.old.flags & PROPERTY:
            return Misfit("is now a property", is_unsure=is_edited)
        # If it seems not to have fitted before, it is misread, or its language is lenient.
        is_understood = not _refusal(given, self.before)
        if self.are_classes and not (is_understood and (given.by_position or given.names)):
            return None
        if refusal := self._refusal(given):
            is_same = refusal == _refusal(given, self.before)
            is_excused = is_same or (is_edited and not is_understood)
            return None if is_excused else Misfit(refusal, is_unsure=not is_understood)
        if is_edited or len(self.taken) > 1:
            return None
        if self.now.flags & ~self.old.flags & ASYNC and not given.is_awaited:
            return Misfit("is now async, and is not awaited")
        if given.is_spread:
            return UNTOLD if self.is_narrower and not self.are_classes else None
        return self._shifted(given) or self._retyped(given)

    def of_override(self, override: Parameters) -> Misfit | None:
        fitted = not _refusal(_fullest_call(self.before), override)
        fits = any(not _refusal(_fullest_call(each), override) for each in self.taken)
        # Some languages let an override leave parameters out.
        misfit = Misfit("has other parameters than this override", is_unsure=True)
        return misfit if fitted and not fits else None

    def _refusal(self, given: Arguments) -> str:
        reasons = [_refusal(given, each) for each in self.taken]
        return reasons[0] if all(reasons) else ""

    def _shifted(self, given: Arguments) -> Misfit | None:
        """Find an argument that goes to another parameter. A mere new name is no matter."""
        before, now = self.before, self.taken[0]
        old_names, names = ({each.name for each in taken.listed} for taken in (before, now))
        for old, new in zip(before.by_position[: given.by_position], now.by_position, strict=False):
            if old.name != new.name and (old.name in names or new.name in old_names):
                return Misfit(f"now takes `{new.name}` where it took `{old.name}`")
        return None

    def _retyped(self, given: Arguments) -> Misfit | None:
        was, returned = self.old.return_type, self.now.return_type
        has_more_results = bool(was) and _results(was) != _results(returned)
        if given.is_result_used and (has_more_results or not _is_within(returned, was)):
            return Misfit(f"now returns `{returned or 'nothing'}`, not `{was}`", is_unsure=True)
        for old, new in zip(_bound(given, self.before), _bound(given, self.taken[0]), strict=False):
            if not _is_within(old.type, new.type):
                reason = f"now takes `{new.name}` as `{new.type}`, not `{old.type}`"
                return Misfit(reason, is_unsure=True)
        return None


def _refusal(given: Arguments, taken: Parameters) -> str:
    """Return "" if the call fits, or if nobody can tell."""
    known = {each.name for each in taken.listed}
    unknown = [name for name in given.names if name not in known]
    if unknown and not taken.takes_any_name:
        return f"no longer takes {_quoted(unknown)}"
    if given.is_spread:
        return ""
    if given.by_position > len(taken.by_position) and not taken.takes_more:
        return f"now takes {plural(len(taken.by_position), 'argument')}, not {given.by_position}"
    bound = _bound(given, taken)
    lacking = [each.name for each in taken.listed if not (each.is_optional or each in bound)]
    return f"now needs {_quoted(lacking)}" if lacking else ""


def _is_within(narrow: str, wide: str) -> bool:
    """Compare outermost names. One that is not written, or only gains alternatives, fits."""
    names, more = (
        set(re.findall(r"\w+|\[\]", re.sub(_TYPE_ARGUMENTS, "", each).lower())) - _SAYS_NOTHING
        for each in (narrow, wide)
    )
    return not more or names <= more or not more.isdisjoint(_ANYTHING)


def _results(returned: str) -> int:
    return returned.count(",") + 1 if re.fullmatch(r"\([^()<>]*\)", returned) else 1


def _fullest_call(taken: Parameters) -> Arguments:
    names = [each.name for each in taken.listed if each.is_named_only]
    return Arguments(len(taken.by_position), names)


def _bound(given: Arguments, taken: Parameters) -> list[Parameter]:
    named = [each for name in given.names for each in taken.listed if each.name == name]
    return [*taken.by_position[: given.by_position], *named]


def _quoted(names: list[str]) -> str:
    return first_few([f"`{name}`" for name in names], _MOST_NAMED)
