"""`composer.json`."""

from codemem.indexer.facets.manifests import Manifest
from codemem.indexer.manifests import json_object, text_of


class ComposerJson(Manifest):
    def parse(self) -> None:
        data = json_object(self.text)
        self.name, self.description = text_of(data, "name"), text_of(data, "description")


MANIFESTS = {"composer.json": ComposerJson}
