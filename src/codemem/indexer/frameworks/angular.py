"""Angular's `inject` gives an object of the class that it is asked for."""

from codemem.indexer.frameworks.reading import Container

FRAMEWORK = Container("inject")
