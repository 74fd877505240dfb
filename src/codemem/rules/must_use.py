"""Must-use: which routes or functions a rule speaks of, and which of them fall short."""

from collections.abc import Container, Iterator

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles
from codemem.rules.names import name_pattern
from codemem.rules.reaching import Reach
from codemem.rules.routes import handlers_of, routes_in, routes_perhaps_in
from codemem.rules.rule import Rule, Violation
from codemem.schema import code
from codemem.schema.memory import Place
from codemem.schema.rules import EACH, MUST_USE


def must_use(rule: Rule, freed: Container[Place] = ()) -> Iterator[Violation]:
    """No time goes on doubts about what is `freed` from the rule."""
    demanded = rule.names(MUST_USE)
    reach = Reach(rule.reader, demanded)
    perhaps = [] if EACH in rule.stored else routes_perhaps_in(rule.reader, rule.at)
    perhaps = [route for route in perhaps if not rule.reader.is_in_tests(route)]
    for subject in dict.fromkeys([*subjects(rule), *perhaps]):
        if reach.includes(subject):
            continue
        handlers = handlers_of(rule.reader, subject)
        doubt = "" if subject in freed else reach.doubt_about(subject, handlers)
        verb = f"is not seen to reach {demanded.label}, but the graph cannot tell: {doubt}"
        reason = f"`{subject.name}` " + (verb if doubt else f"does not reach {demanded.label}")
        is_here = rule.at.holds(subject.path, subject.key)
        shown_at = None if is_here else next((h for h in handlers if rule.at.holds(*h[:2])), None)
        paths = frozenset(place.path for place in (subject, *handlers))
        yield Violation(MUST_USE, subject, reason, shown_at, not doubt, paths, reach.names)


def subjects(rule: Rule) -> list[Place]:
    """Return the routes or functions that the rule speaks of."""
    reader, at, demanded = rule.reader, rule.at, rule.names(MUST_USE)
    if EACH in rule.stored:
        patterns = [name_pattern(name) for name in rule.stored[EACH].split(",")]
        found = [one for one in at.everything if any(p.search(one.name) for p in patterns)]
        found = [place for place in found if _is_function(reader, place)]
    else:
        found = [place for place in at.places if place.kind == code.FUNCTION]
        found += routes_in(reader, at)
    found = [place for place in dict.fromkeys(found) if not demanded.holds(place.path, place.key)]
    return [place for place in found if not reader.is_in_tests(place)] or found


def _is_function(reader: GraphReader, place: Place) -> bool:
    definition = reader.shared(SearchedFiles)[place.path].by_key.get(place.key)
    return bool(definition and place.kind == code.FUNCTION and not definition.flags & code.ABSTRACT)
