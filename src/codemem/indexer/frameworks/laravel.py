"""Laravel's container gives an object of the class that it is asked for."""

from codemem.indexer.frameworks.reading import Container

FRAMEWORK = Container("app", "resolve", "make")
