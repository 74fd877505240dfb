"""Which published projects one can mean by an import: those that its manifests lead to."""

from collections.abc import Iterable
from typing import NamedTuple

from codemem.hub.versions import admits
from codemem.schema.hub import Dependency, Package
from codemem.store.hub.reading import HubRows

_MOST_STEPS = 4


class Supply(NamedTuple):
    """A dependency, and the package that meets it."""

    dependency: Dependency
    version: str

    @property
    def version_note(self) -> str | None:
        name, wanted = self.dependency.package.partition(":")[2], self.dependency.wanted
        if admits(wanted, self.version):
            return None
        return f"{name} {wanted} is depended on, but {self.version} is published"


class Depending:
    def __init__(self, hub: HubRows) -> None:
        self._hub = hub
        self._wanted: dict[str, list[Dependency]] = {}
        self._offered: dict[str, dict[str, str]] = {}  # Each package's versions, by project.
        self._suppliers: dict[str, dict[str, Supply]] = {}
        self.disputed: set[str] = set()  # Packages that several projects claim.

    def load_suppliers(self, project: str, dependencies: list[Dependency]) -> None:
        self._wanted[project] = dependencies
        for _ in range(_MOST_STEPS):
            self._load_offers(each.package for each in dependencies)
            chosen = {self._chosen(each) for each in dependencies} - self._wanted.keys()
            rows = self._hub.where(Dependency, project=filter(None, chosen))
            self._wanted |= {supplier: [] for supplier in chosen if supplier}
            needed = [(supplier, each) for supplier, each in rows if not each.is_for_development]
            for supplier, each in needed:
                self._wanted[supplier].append(each)
            dependencies = [each for _, each in needed]

    def load_dependants(self, project: str) -> tuple[set[str], set[str]]:
        """Return the projects that depend on one, and those through which others do."""
        frontier, seen, between = {project}, {project}, {project}
        for _ in range(_MOST_STEPS):
            packages = {each.package for _, each in self._hub.where(Package, project=frontier)}
            rows = self._hub.where(Dependency, package=packages)
            self._load_offers(each.package for _, each in rows)
            met = [(user, each) for user, each in rows if self._chosen(each) in frontier]
            between |= {self._chosen(each) or project for _, each in met}
            for user, each in met:
                self._wanted.setdefault(user, []).append(each)
            frontier = {user for user, each in met if not each.is_for_development} - seen
            seen |= frontier
        return self._wanted.keys() - {project}, between

    def suppliers(self, project: str) -> dict[str, Supply]:
        """Return the projects that one depends on, directly or not, the nearest first."""
        if project not in self._suppliers:
            found = self._suppliers[project] = {}
            pending = list(self._wanted.get(project, ()))
            for each in pending:
                if (supplier := self._chosen(each)) and supplier not in (project, *found):
                    found[supplier] = Supply(each, self._offered[each.package][supplier])
                    further = self._wanted.get(supplier, ())
                    pending += (other for other in further if not other.is_for_development)
        return self._suppliers[project]

    def _load_offers(self, packages: Iterable[str]) -> None:
        new = set(packages) - self._offered.keys()
        self._offered |= {package: {} for package in new}
        for project, each in self._hub.where(Package, package=new):
            self._offered[each.package][project] = each.version

    def _chosen(self, dependency: Dependency) -> str | None:
        """Of several projects that claim a package, only the version can single one out."""
        offers = self._offered.get(dependency.package, {})
        fitting = [p for p in offers if len(offers) == 1 or admits(dependency.wanted, offers[p])]
        if offers and len(fitting) != 1:
            self.disputed.add(dependency.package)
        return fitting[0] if len(fitting) == 1 else None
