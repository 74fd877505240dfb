"""What every part of inference shares: the files, the project's tables, and `evaluate`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, cast

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder
from codemem.indexer.inference.memo import Memo, query, query_or
from codemem.indexer.inference.records import revived
from codemem.indexer.inference.tables import DECLARING, DECLARING_FOR_FRAMEWORKS, Tables
from codemem.indexer.inference.tables import Entry as Entry
from codemem.indexer.inference.tables import Topic as Topic
from codemem.indexer.inference.values import OUTSIDE, Values
from codemem.indexer.language import SourceTree
from codemem.schema.code import FIELD, FileFacts, Span, spans_of

if TYPE_CHECKING:
    from codemem.indexer.frameworks.framework import InUse
    from codemem.indexer.inference.rules import Rules

_MOST_EXPRESSIONS_LOADED = 330_000  # With their values, about 200 MB.
_DECLARED = (DECLARING, DECLARING_FOR_FRAMEWORKS)
_WITH_NAMES = (ir.Member, ir.Name)
_Result = tuple[Values, int, bool]  # values, height, is provisional
_HEIGHT: Final = 1
_UNKNOWN: _Result = (), 0, False
_FOREIGN: _Result = OUTSIDE, 0, False
_NO_FACTS = FileFacts([], [], "", "", Builder().finish())


class Unit:
    """One file, with the values of the expressions evaluated so far."""

    def __init__(self, path: str, facts: FileFacts) -> None:
        self.path = path
        self.namespace = facts.namespace
        self._spans = spans_of(facts)
        self.code = ir.load(facts.code)
        self.expressions = self.code.expressions
        self.scopes = self.code.scopes
        self.members: dict[str, list[tuple[str, str, str]]] = {}  # `variables` fills it.
        self.provisional: list[int] = []  # The results that last for this round only.
        literals = self.code.literals
        self.results: list[_Result | None] = [None] * (len(self.expressions) - literals)
        self.results += [_FOREIGN] * literals
        self.results[ir.UNKNOWN], self.results[ir.FOREIGN] = _UNKNOWN, _FOREIGN
        # Gives an expression that is known to be a call, as the keys of `code.calls` are.
        self.call = cast("Callable[[int], ir.Call]", self.expressions.__getitem__)

    @cached_property
    def spans(self) -> list[Span]:
        return [tuple.__new__(Span, span) for span in self._spans]

    def holder(self, site: ir.Site) -> str:
        """Return the definition that a site belongs to, also where that is no function's body."""
        caller, line = site
        return caller or (self._holders[line] if line < len(self._holders) else "")

    @cached_property
    def _holders(self) -> list[str]:
        """By line. What gives a field its value belongs to the class."""
        holders = [""] * (max((span.last_line for span in self.spans), default=0) + 1)
        for kind, key, _, first, last, _ in self.spans:
            if kind != FIELD:
                holders[first : last + 1] = [key] * (last + 1 - first)
        return holders

    def written_name(self, index: int) -> str:
        """Return the last name of a callee or decorator, as its module spells it."""
        expression = self.expressions[index]
        if isinstance(expression, _WITH_NAMES):  # The commonest.
            return expression.name.rstrip("'")
        if isinstance(expression, ir.Call):
            return self.written_name(expression.callee)
        if isinstance(expression, ir.Imported):
            return expression.specifier.split(":")[-1]
        if isinstance(expression, ir.Defined):
            return self.scopes[expression.key].name
        if candidates := getattr(expression, "candidates", ()):
            return self.written_name(candidates[-1])
        return str(getattr(expression, "name", "")).rstrip("'")  # See `spelling.APART`.

    def defined_in(self, key: str) -> dict[str, ir.Scope]:
        """Return the functions and classes that a class or an object literal holds, by name."""
        held = ((name, self.expressions[index]) for name, index in self.scopes[key].names.items())
        return {name: self.scopes[form.key] for name, form in held if isinstance(form, ir.Defined)}

    def uncaptured(self, index: int) -> int:
        """Return what a variable holds that a closure reads, or else the expression itself."""
        form = self.expressions[index]
        if isinstance(form, ir.Name) and ir.is_nameless(form.name):
            return self.scopes[form.scope].names.get(form.name, ir.UNKNOWN)
        return index

    def items(self, index: int) -> Iterator[int]:
        """Yield each thing that a collection lists, or else the expression itself."""
        expression = self.expressions[index]
        if isinstance(expression, ir.Either):
            inner = expression.alternatives + expression.ignored
        elif isinstance(expression, ir.Items) and expression.op == ir.TUPLE:
            inner = expression.items
        elif isinstance(expression, ir.Unary) and expression.op in (ir.SEQUENCE, ir.ELEMENT):
            inner = (expression.operand,)
        else:
            yield index
            return
        for one in inner:
            yield from self.items(one)

    def calls_named(self, *names: str) -> list[int]:
        return [call for name in names for call in self.calls_by_name.get(name, ())]

    @cached_property
    def calls_by_name(self) -> dict[str, list[int]]:
        grouped: dict[str, list[int]] = {}
        for callee, calls in self.calls_by_callee.items():
            if not isinstance(self.expressions[callee], ir.Call):
                grouped.setdefault(self.written_name(callee), []).extend(calls)
        return grouped

    @cached_property
    def calls_by_caller(self) -> dict[str, list[int]]:
        grouped: dict[str, list[int]] = {}
        for call, sites in self.code.calls.items():
            for caller in dict.fromkeys(caller for caller, _ in sites):
                grouped.setdefault(caller, []).append(call)
        return grouped

    @cached_property
    def calls_by_callee(self) -> dict[int, list[int]]:
        grouped: dict[int, list[int]] = {}
        for call in self.code.calls:
            grouped.setdefault(self.call(call).callee, []).append(call)
        return grouped

    def sites_of(self, calls: list[int]) -> list[ir.Site]:
        sites = self.code.calls
        return sites[calls[0]] if len(calls) == 1 else [s for call in calls for s in sites[call]]


class Engine(Memo, ABC):
    frameworks: "InUse"  # Known once each file has said what it imports.

    def __init__(self, tree: SourceTree, rules: "Rules") -> None:
        super().__init__()
        self.tree = tree
        self.rules = rules
        self.tables = Tables(tree)
        self._units: dict[str, Unit] = {}
        self._expressions_loaded = 0
        self._results_cut_short: dict[tuple[str, int, int], _Result] = {}

    def unit(self, path: str) -> Unit:
        """Load a file. Only a query that this file owns may do so."""
        unit = self._units.get(path)
        if unit is None:
            # A question of an earlier run may mention a file that is gone.
            facts = self.tree.facts(path) if path in self.tree.languages else _NO_FACTS
            unit = self._units[path] = Unit(path, facts)
            self._expressions_loaded += len(unit.expressions)
        return unit

    def make_room(self) -> None:
        """Unload the files that were loaded first, if there are many. No question may be open."""
        while self._expressions_loaded > _MOST_EXPRESSIONS_LOADED:
            self.unload(next(iter(self._units)))

    def unload(self, path: str) -> None:
        self._expressions_loaded -= len(self._units.pop(path).expressions)

    def evaluate(self, unit: Unit, index: int) -> Values:
        """Return what an expression may hold. It is cached under the same terms as a query."""
        result, budget = unit.results[index], self.budget
        if result is None or result[_HEIGHT] > budget:
            result = self._results_cut_short.get((unit.path, index, budget))
        if result is None:
            lowest, provisional = self.lowest, self.provisional
            self.lowest, self.provisional = budget, False
            values = self.compute(unit, unit.expressions[index])
            result = values, budget - self.lowest, self.provisional
            if self.lowest < 0:
                self._results_cut_short[unit.path, index, budget] = result
            else:
                unit.results[index] = result
                if self.provisional:
                    unit.provisional.append(index)
            self.lowest, self.provisional = lowest, provisional
        values, height, provisional = result
        if budget - height < self.lowest:
            self.lowest = budget - height
        if provisional:
            self.provisional = True
        return values

    @abstractmethod
    def compute(self, unit: Unit, expression: ir.Expression) -> Values:
        """Evaluate one operation."""

    def forget(self) -> None:
        super().forget()
        self._results_cut_short.clear()

    def next_round(self) -> None:
        super().next_round()
        for unit in self._units.values():
            while unit.provisional:
                unit.results[unit.provisional.pop()] = None
        self._results_cut_short.clear()


def declared(engine: Engine, *topic: Any) -> tuple[Any, ...]:
    """Return the rows that files declared under a topic, sorted. See `Rules.declarations`."""
    return _declared_rows(engine, engine.tables.owner(topic), topic)


def declared_set(engine: Engine, *topic: Any) -> frozenset[Any]:
    """The same as a set, for rows without records. Rows and readers grow with the project."""
    return _declared_set(engine, engine.tables.owner(topic), topic)


def learned(engine: Engine, *topic: Any) -> tuple[Any, ...]:
    """Return the rows that earlier rounds found for a topic, sorted."""
    if engine.round <= 1:
        engine.provisional = True
        return ()
    return _learned_rows(engine, engine.tables.owner(topic), topic)


@query
def _declared_rows(engine: Engine, _: str, topic: Topic) -> tuple[Any, ...]:
    return tuple(sorted(map(revived, set(engine.tables.rows(topic, _DECLARED)))))


@query_or(frozenset())
def _declared_set(engine: Engine, _: str, topic: Topic) -> frozenset[Any]:
    return frozenset(engine.tables.rows(topic, _DECLARED))


@query
def _learned_rows(engine: Engine, _: str, topic: Topic) -> tuple[Any, ...]:
    engine.provisional = True
    return tuple(sorted(map(revived, set(engine.tables.rows(topic, range(1, engine.round))))))
