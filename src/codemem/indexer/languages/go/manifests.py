"""`go.mod`."""

import re

from codemem.indexer.facets.manifests import Manifest, Needed
from codemem.indexer.manifests import first_match

_MODULE = r'(?m)^[ \t]*+module[ \t]++"?([^\s"]++)'
_REQUIRE = r"(?m)^[ \t]*+require\b[ \t]*+(\([^)]*+|.*+)"
_REQUIREMENT = r'"?([\w./~-]++)"?[ \t]++(v\d\S*+)'


class GoMod(Manifest):
    prefixes_paths = True

    def parse(self) -> None:
        self.name = first_match(_MODULE, self.text)
        if self.text.strip() and not self.name:
            raise ValueError("it names no module")

    def needs(self) -> list[Needed]:
        required = "\n".join(re.findall(_REQUIRE, re.sub("//.*", "", self.text)))
        return [(module, version, False) for module, version in re.findall(_REQUIREMENT, required)]


MANIFESTS = {"go.mod": GoMod}
