"""Which published projects one can mean by an import: those that its manifests lead to."""

from typing import NamedTuple

from codemem.indexer.facets.registry import registry_of
from codemem.schema.hub import Dependency, Package
from codemem.store.hub.reading import Filed


def admits(dependency: Dependency, version: str) -> bool:
    """Whatever is unknown, or cannot be read, is admitted: a warning must have a reason."""
    wanted, registry = dependency.wanted, registry_of(dependency.package)
    try:
        return not (wanted and version) or registry.admits(wanted, version)
    except ValueError:
        return True


class Supply(NamedTuple):
    """A dependency, and the package that meets it."""

    dependency: Dependency
    version: str

    @property
    def version_note(self) -> str | None:
        name, wanted = self.dependency.package.partition(":")[2], self.dependency.wanted
        if admits(self.dependency, self.version):
            return None
        return f"{name} {wanted} is depended on, but {self.version} is published"


class Depending:
    def __init__(self, packages: Filed[Package], dependencies: Filed[Dependency]) -> None:
        self._wanted: dict[str, list[Dependency]] = {}
        self._offered: dict[str, dict[str, str]] = {}  # Each package's versions, by project.
        self._suppliers: dict[str, dict[str, Supply]] = {}
        self.disputed: set[str] = set()  # Packages that several projects claim.
        for project, package in packages:
            self._offered.setdefault(package.package, {})[project] = package.version
        for project, dependency in dependencies:
            self._wanted.setdefault(project, []).append(dependency)

    def dependants(self, project: str) -> dict[str, Supply]:
        """Return the projects that depend on one, directly or not."""
        supplies = {user: self.suppliers(user).get(project) for user in self._wanted}
        return {user: supply for user, supply in supplies.items() if supply}

    def suppliers(self, project: str) -> dict[str, Supply]:
        """Return the projects that one depends on, directly or not, the nearest first."""
        if project not in self._suppliers:
            found = self._suppliers[project] = {}
            pending = list(self._wanted.get(project, ()))
            for each in pending:
                if (supplier := self._chosen(each)) is None or supplier == project:
                    continue
                supply = Supply(each, self._offered[each.package][supplier])
                if supplier not in found:
                    found[supplier] = supply
                    further = self._wanted.get(supplier, ())
                    pending += (other for other in further if not other.is_for_development)
                elif each.package != found[supplier].dependency.package and supply.version_note:
                    found[supplier] = supply  # Of a project's packages, one that differs is told.
        return self._suppliers[project]

    def _chosen(self, dependency: Dependency) -> str | None:
        """Of several projects that claim a package, only the version can single one out."""
        offers = self._offered.get(dependency.package, {})
        fitting = [p for p in offers if len(offers) == 1 or admits(dependency, offers[p])]
        if offers and len(fitting) != 1:
            self.disputed.add(dependency.package)
        return fitting[0] if len(fitting) == 1 else None
