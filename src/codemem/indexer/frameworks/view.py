"""All that a framework sees: one file, its expressions, and what may be asked of the others.

Whatever is asked here is recorded, so that an edit to another file is noticed.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from codemem.indexer.inference import classes, functions, ir, members, strings, values, variables
from codemem.indexer.inference.engine import Engine, Unit, declared, declared_set, learned
from codemem.indexer.inference.handed import base_name
from codemem.indexer.inference.memo import owner_for_name, query
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.values import Location, Value, Values
from codemem.indexer.inference.variables import Named as Named
from codemem.schema.code import USES, Edge, Request, Span
from codemem.text import slots
from codemem.text.routes import HOLE

Answer = TypeVar("Answer", bound=tuple[Any, ...])


class Codebase:
    """The files of one family of languages."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def is_test(self, path: str) -> bool:
        return self._engine.rules.is_test(path)

    def declared(self, *topic: Any) -> tuple[Any, ...]:
        """Return the rows that `Framework.declarations` gave for a topic, sorted."""
        return declared(self._engine, *topic)

    def is_declared(self, *topic: Any) -> bool:
        return bool(declared_set(self._engine, *topic))

    def learned(self, *topic: Any) -> tuple[Any, ...]:
        """The same for `Framework.rows`."""
        return learned(self._engine, *topic)

    def module_file(self, module: str) -> str | None:
        """Return the file of the MODULE value that has this path."""
        return self._engine.rules.module_file(self._engine, module)

    def top_level(self, path: str, name: str) -> Values:
        return file_member(self._engine, path, name)

    def constants_named(self, name: str) -> tuple[Location, ...]:
        return variables.variables_named(self._engine, name)

    def member(self, owners: Values, name: str) -> Values:
        return members.member(self._engine, owners, name)

    def elements(self, iterables: Values) -> Values:
        return members.elements(self._engine, iterables)

    def members_of(self, cls: Location) -> Mapping[str, Named]:
        """Return the fields and methods that a class has or inherits."""
        return variables.members_by_name(self._engine, *cls)

    def strings_of(self, cls: Location, field: str) -> tuple[str, ...]:
        """Return what a class, or the nearest ancestor that says, keeps under a name."""
        return strings.of_member(self._engine, cls, field)

    def lineage(self, cls: Location) -> tuple[Location, ...]:
        return classes.lineage(self._engine, *cls)

    def outside_bases(self, cls: Location) -> list[str]:
        """Return the full name of each ancestor that is not the project's, or "" if unknown."""
        return [base_name(base) for base in classes.outside_bases(self._engine, *cls)]

    def parameters(self, function: Location) -> list[str]:
        return [parameter.name for parameter in functions.parameters(self._engine, *function)]

    def parameter_types(self, function: Location) -> list[Values]:
        """Return the objects that each of its typed parameters takes."""
        return [held for _, held in functions.parameter_types(self._engine, *function)]

    def extends_receiver(self, function: Location) -> bool:
        """Say whether its first parameter is what it is called on."""
        listed = functions.parameters(self._engine, *function)
        return bool(listed) and listed[0].mode in ir.RECEIVERS

    def returns(self, function: Location) -> Values:
        return functions.returns(self._engine, *function)


class File:
    """One file. Without an engine, only what it spells out can be read."""

    def __init__(self, unit: Unit, engine: Engine | None) -> None:
        self._unit, self._engine_if_any = unit, engine
        self.path = unit.path
        self.scopes = unit.scopes  # By key. The numbers in them are for `expression`.

    @property
    def _engine(self) -> Engine:
        if self._engine_if_any is None:
            raise RuntimeError("a framework's declarations must come from one file alone")
        return self._engine_if_any

    @property
    def codebase(self) -> Codebase:
        return Codebase(self._engine)

    @property
    def is_test(self) -> bool:
        return self._engine.rules.is_test(self.path)

    @property
    def spans(self) -> list[Span]:
        return self._unit.spans

    def imports(self, package: str) -> bool:
        return any(each.specifier.startswith(package) for each in self._unit.code.imports)

    def imported(self, specifier: str) -> Values:
        """Return what an import would give here."""
        return self._engine.rules.imported(self._engine, self._unit, specifier)

    def imported_whole(self) -> list["Expression"]:
        return [self.expression(number) for number in self._unit.code.wildcards]

    def expression(self, number: int) -> "Expression":
        return Expression(self, self._unit.expressions[number], number)

    def variable(self, name: str, scope: str = "") -> "Expression":
        """Return what a name is bound to, at the top level or in a class."""
        names = self.scopes[scope].names if scope in self.scopes else {}
        return self.expression(names.get(name, ir.UNKNOWN))

    def constant(self, holder: str, dotted: str) -> str | None:
        """Return the string that a name such as `Paths.CARTS` holds, as a class here sees it."""
        found = strings.of_constant(self._engine, self._unit, holder, dotted)
        return found[0] if len(found) == 1 else None

    def bases(self, key: str) -> list[str]:
        """Return the names that a class lists as its bases."""
        scope = self.scopes.get(key)
        return [self._unit.written_name(base) for base in scope.bases] if scope else []

    def calls(self, *names: str) -> list["Expression"]:
        """Return the calls of anything that has one of these names."""
        return [self.expression(number) for number in self._unit.calls_named(*names)]

    def calls_like(self, pattern: str) -> list["Expression"]:
        """Return the calls of anything whose name holds a match."""
        return self.calls(*filter(re.compile(pattern).search, self._unit.calls_by_name))

    def object_literals(self) -> list["Expression"]:
        forms = enumerate(self._unit.expressions)
        made = (self.expression(number) for number, form in forms if form.op == ir.INSTANCE)
        return [each for each in made if each.fields]

    def calls_within(self, function: str) -> list["Expression"]:
        """Return the calls that a function makes, with those of the functions in it."""
        while ir.is_nameless(function) and function in self.scopes:
            function = self.scopes[function].parent
        found = self._unit.calls_by_caller.items()
        inside = (
            calls for key, calls in found if key == function or key.startswith(f"{function}.")
        )
        return [self.expression(number) for calls in inside for number in calls]

    def callees(self) -> Iterator[tuple["Expression", Iterator["Expression"]]]:
        """Yield all that is called here, each with its calls."""
        for callee, calls in self._unit.calls_by_callee.items():
            yield self.expression(callee), map(self.expression, calls)

    def functions_called(self) -> Iterator[tuple[list[Value], Iterator["Expression"]]]:
        """Yield the project's functions that each callee may be, if any, with its calls."""
        engine, unit = self._engine, self._unit
        for callee, calls in unit.calls_by_callee.items():
            if found := [v for v in engine.evaluate(unit, callee) if v.kind in values.FUNCTIONS]:
                yield found, map(self.expression, calls)

    def calls_with_literals(self) -> Iterator[tuple["Expression", list["Expression"]]]:
        """Yield each call that is given strings, or collections of them, with those."""
        for number in self._unit.code.calls:
            if literals := list(filter(ir.is_literal, self._unit.call(number).given)):
                yield self.expression(number), list(map(self.expression, literals))

    def decorations(self, *names: str) -> Iterator[tuple[str, "Expression", int]]:
        """Yield each decorator of these names: the key of what it is on, itself, and its line."""
        for span in self.spans:
            scope = self.scopes.get(span.key) if span.decorators else None
            for position, mark in enumerate(
                map(self.expression, scope.decorators) if scope else ()
            ):
                if mark.name in names:
                    above = (line for _, line in mark.sites if span.first_line <= line < span.line)
                    yield span.key, mark, next(above, span.first_line + position)

    def mentions(
        self, how: Literal["reads", "writes", "annotations"]
    ) -> Iterator[tuple["Expression", list[ir.Site]]]:
        """Yield what is read, written to or given as a type, and where."""
        for number, sites in getattr(self._unit.code, how).items():
            yield self.expression(number), sites

    def holder(self, site: ir.Site) -> str:
        """Return the key of the definition that a site is in."""
        return self._unit.holder(site)

    def result_of(self, function: str) -> Values:
        """Return what one of this file's functions gives when it is called without arguments."""
        called = Value(values.FUNCTION, self.path, function)
        return functions.result(self._engine, self._unit, called, functions.NO_ARGUMENTS)


class Expression:
    """It is false if it is missing or unknown.

    Like a decorator without brackets, one that is no call counts as a call without arguments.
    """

    __slots__ = ("file", "form", "number")

    def __init__(self, file: File, form: ir.Expression, number: int = ir.UNKNOWN) -> None:
        self.file, self.form, self.number = file, form, number

    def __bool__(self) -> bool:
        return self.form.op != ir.UNKNOWN

    # What it spells out

    @property
    def is_call(self) -> bool:
        return isinstance(self.form, ir.Call)

    @property
    def is_text(self) -> bool:
        return isinstance(self.form, ir.Text)

    @property
    def _call(self) -> ir.Call:
        form = self.form
        return form if isinstance(form, ir.Call) else ir.Call(ir.CALL, self.number, (), ())

    @property
    def name(self) -> str:
        """Its last name, or that of what it calls, as the module that defines it spells it."""
        unit, form = self.file._unit, self.form
        named = form.callee if isinstance(form, ir.Call) else self.number
        return unit.written_name(unit.uncaptured(named))

    @property
    def callee(self) -> "Expression":
        return self.file.expression(self._call.callee)

    @property
    def receiver(self) -> "Expression":
        """What stands before the last dot."""
        callee = self.callee.form
        return self.file.expression(callee.owner if isinstance(callee, ir.Member) else ir.UNKNOWN)

    @property
    def chain(self) -> Iterator["Expression"]:
        """The calls that it is chained to, nearest first."""
        link = self
        while (link := link.receiver).is_call:
            yield link

    def argument(self, position: int | None, keyword: str = "") -> "Expression":
        return self.file.expression(self._call.argument(position, keyword))

    def keyword(self, *names: str) -> "Expression":
        """Return the argument of the first of these keywords that is given."""
        given = (self._call.argument(None, name) for name in names)
        return self.file.expression(next(filter(None, given), ir.UNKNOWN))

    @property
    def arguments(self) -> list["Expression"]:
        return [self.file.expression(number) for number in self._call.arguments]

    @property
    def keywords(self) -> list[str]:
        return [name for name, _ in self._call.named]

    @property
    def given(self) -> list["Expression"]:
        """Every argument, however it is passed."""
        return [self.file.expression(number) for number in self._call.given]

    @property
    def _literal(self) -> ir.Scope | None:
        """The scope of the object literal that it is."""
        unit = self.file._unit
        form = unit.expressions[unit.uncaptured(self.number)]
        made = unit.expressions[form.operand] if isinstance(form, ir.Unary) else None
        scope = unit.scopes.get(made.key) if isinstance(made, ir.Defined) else None
        return scope if scope and not scope.name else None

    @property
    def types(self) -> list["Expression"]:
        """The type arguments in `add<Cart>()`."""
        given = self.keyword(ir.TYPE_ARGUMENTS)
        return given.items if given else []

    @property
    def fields(self) -> dict[str, "Expression"]:
        """What it holds by name, if it is an object literal."""
        names = self._literal.names if self._literal else {}
        return {name: self.file.expression(number) for name, number in names.items()}

    @property
    def spread(self) -> list["Expression"]:
        """The objects whose fields it copies, if it is an object literal."""
        bases = self._literal.bases if self._literal else ()
        forms = (self.file.expression(base).form for base in bases)
        return [self.file.expression(base.operand) for base in forms if isinstance(base, ir.Unary)]

    @property
    def options(self) -> dict[str, "Expression"]:
        """Its keywords, and the fields of the object literals that it is given."""
        found = {name: held for given in self.arguments for name, held in given.fields.items()}
        return found | {name: self.keyword(name) for name in self.keywords}

    @property
    def parameter(self) -> ir.ParameterRead | None:
        """The parameter that it reads, if its type or its name lets that be known."""
        return strings.parameter_in(self.file._unit, self.number)

    @property
    def looks_like_path(self) -> bool:
        """Say cheaply whether it may be a URL, or an object literal that holds one."""
        unit = self.file._unit
        form = unit.expressions[unit.uncaptured(self.number)]
        if isinstance(form, ir.Text):
            return "/" in form.text
        if isinstance(form, ir.Either):
            literals = filter(ir.is_literal, form.alternatives + form.ignored)
            return any(self.file.expression(one).looks_like_path for one in literals)
        if form.op == ir.JOINED or self.name in self.file._engine.frameworks.naming:
            return True
        return any(map(slots.names_a_path, (self.name, *self.fields)))

    @property
    def pairs(self) -> list[tuple["Expression", "Expression"]]:
        """The keys and values of the dictionary that it is."""
        forms = (item.form for item in self.items)
        at = self.file.expression
        return [(at(form.key), at(form.value)) for form in forms if isinstance(form, ir.Pair)]

    def is_same(self, other: "Expression | None") -> bool:
        return other is not None and self.number == other.number

    @property
    def items(self) -> list["Expression"]:
        """Each thing that it lists, or else itself."""
        return [self.file.expression(number) for number in self.file._unit.items(self.number)]

    @property
    def entries(self) -> list[tuple["Expression", "Expression"]]:
        """The key and the value of each pair that it lists, at any depth."""
        pairs = (item.form for item in self.items if isinstance(item.form, ir.Pair))
        return [(self.file.expression(one.key), self.file.expression(one.value)) for one in pairs]

    @property
    def literals(self) -> list[str]:
        """Its string, or the strings that it lists."""
        return [item.form.text for item in self.items if isinstance(item.form, ir.Text)]

    # Where it is

    @property
    def place(self) -> Location:
        """What tells a call from the others. See `KnownFramework.calls`."""
        return self.file.path, repr(tuple(self._call))

    @property
    def sites(self) -> Sequence[ir.Site]:
        """The function and the line of each place that makes this call."""
        return self.file._unit.code.calls.get(self.number, ())

    @property
    def line(self) -> int:
        _, line = self.sites[0]
        return line

    @property
    def extent(self) -> list[tuple[int, int]]:
        """The line and column of its name, and of its end. See `KnownFramework.calls`."""
        numbers = [int(n) for n in "".join(self.keyword(ir.EXTENT).literals).split()]
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    @property
    def last_line(self) -> int:
        return self.extent[1][0] if self.extent else self.line

    # What it holds

    @property
    def values(self) -> Values:
        return self.file._engine.evaluate(self.file._unit, self.number)

    @property
    def held(self) -> Values:
        """The same, with what callers pass in the place of an untyped parameter."""
        return functions.concrete(self.file._engine, self.values)

    @property
    def spellings(self) -> list[str]:
        """What a string may be, with HOLE for each part that is not known."""
        return strings.spellings(self.file._engine, self.file._unit, self.number)

    @property
    def templates(self) -> list[str]:
        """The same, with what `slots` marks."""
        return strings.templates(self.file._engine, self.file._unit, self.number)

    def option(self, name: str, besides: "Expression | None" = None) -> list[str]:
        """Return the templates of a keyword, or of that field of the arguments."""
        if name in self.keywords:
            return self.keyword(name).templates or [HOLE]
        engine, unit = self.file._engine, self.file._unit
        given = [one for one in self.arguments[:3] if one.fields or not one.is_same(besides)]
        return [text for one in given for text in strings.of_field(engine, unit, one.number, name)]

    def filled(self, template: str, function: Value) -> list[str]:
        """Put this call's arguments in the slots of the function that it calls."""
        return strings.filled(self.file._engine, self.file._unit, self._call, function, template)

    @property
    def text(self) -> str:
        """The likeliest of them, or an empty string."""
        return min(self.spellings, key=lambda text: HOLE in text, default="")

    def path(self, position: int | None, *keywords: str) -> str:
        """Return the path that a call is given: HOLE if it is not known, "" if there is none."""
        is_placed = position is not None and position < len(self.arguments)
        if not is_placed and set(keywords).isdisjoint(self.keywords):
            return ""
        given = self.argument(position) if is_placed else self.keyword(*keywords)
        return given.text if given.spellings or given.number == ir.FOREIGN else HOLE

    def comes_from(self, *packages: str) -> bool:
        called = self.callee.values
        return any(v.kind == values.EXTERNAL and v.key.startswith(packages) for v in called)

    # What a call adds to the graph, from each place that makes it

    def uses(self, targets: Iterable[Location], label: str) -> list[Edge]:
        return [
            Edge(USES, self.file.holder(site), *target, label, (site[1],))
            for target in targets
            for site in self.sites
        ]

    def requests(self, wanted: Iterable[str | None], label: str) -> list[Request]:
        return [
            Request(self.file.holder(site), one, label, site[1])
            for one in filter(None, wanted)
            for site in self.sites
        ]


def about_file(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """Let `function(file, ...)` be asked of any file, as `function(codebase, path, ...)`.

    It takes builtin values and returns a tuple of them: an empty one if questions nest too deeply.
    """

    def answer(engine: Engine, path: str, *arguments: Any) -> Answer:
        return function(File(engine.unit(path), engine), *arguments)

    ask = query(answer, name=f"{function.__module__}.{function.__name__}")
    return lambda codebase, *arguments: ask(codebase._engine, *arguments)


def about_name(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """Work `function(codebase, name, ...)` out once, however many files ask."""

    def answer(engine: Engine, _: str, *arguments: Any) -> Answer:
        return function(Codebase(engine), *arguments)

    ask = query(answer, name=f"{function.__module__}.{function.__name__}")
    return lambda codebase, name, *rest: ask(codebase._engine, owner_for_name(name), name, *rest)
