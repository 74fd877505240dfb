"""Angular's `inject` gives an object of the class that it is asked for."""

from codemem.indexer.frameworks.reading import objects_of_class_given
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.values import Values


class Angular(Framework):
    methods = frozenset({"inject"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        return objects_of_class_given(engine, unit, call)


FRAMEWORK = Angular()
