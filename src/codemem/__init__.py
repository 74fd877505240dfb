"""codemem pins what a team knows to the code it is about. Only what is exported here is public."""

from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` for it would slow the start of every hook and worker.
if TYPE_CHECKING:
    from codemem.project import Project as Project
    from codemem.schema.answers import Affected as Affected
    from codemem.schema.answers import Author as Author
    from codemem.schema.answers import Branch as Branch
    from codemem.schema.answers import Calls as Calls
    from codemem.schema.answers import Code as Code
    from codemem.schema.answers import Commit as Commit
    from codemem.schema.answers import Companion as Companion
    from codemem.schema.answers import Covered as Covered
    from codemem.schema.answers import Dependencies as Dependencies
    from codemem.schema.answers import Found as Found
    from codemem.schema.answers import Hierarchy as Hierarchy
    from codemem.schema.answers import History as History
    from codemem.schema.answers import Hotspot as Hotspot
    from codemem.schema.answers import Hotspots as Hotspots
    from codemem.schema.answers import Impact as Impact
    from codemem.schema.answers import Landmark as Landmark
    from codemem.schema.answers import MatchedLine as MatchedLine
    from codemem.schema.answers import Outline as Outline
    from codemem.schema.answers import OutlineEntry as OutlineEntry
    from codemem.schema.answers import Part as Part
    from codemem.schema.answers import Remnant as Remnant
    from codemem.schema.answers import SearchResults as SearchResults
    from codemem.schema.answers import Unresolved as Unresolved
    from codemem.schema.answers import Unused as Unused
    from codemem.schema.errors import CodememError as CodememError
    from codemem.schema.errors import CodememWarning as CodememWarning
    from codemem.schema.errors import ConflictError as ConflictError
    from codemem.schema.errors import NotFoundError as NotFoundError
    from codemem.schema.explanations import CallingLine as CallingLine
    from codemem.schema.explanations import Explanation as Explanation
    from codemem.schema.explanations import Piece as Piece
    from codemem.schema.explanations import Way as Way
    from codemem.schema.findings import CheckReport as CheckReport
    from codemem.schema.findings import Finding as Finding
    from codemem.schema.memory import Attached as Attached
    from codemem.schema.reports import CoverageReport as CoverageReport
    from codemem.schema.reports import FileProblem as FileProblem
    from codemem.schema.reports import GraphExportReport as GraphExportReport
    from codemem.schema.reports import GraphImportReport as GraphImportReport
    from codemem.schema.reports import ImportReport as ImportReport
    from codemem.schema.reports import IndexReport as IndexReport
    from codemem.schema.reports import PublishReport as PublishReport
    from codemem.schema.reports import Status as Status
    from codemem.schema.results import Attachment as Attachment
    from codemem.schema.results import Enhancement as Enhancement
    from codemem.schema.results import Link as Link
    from codemem.schema.results import Memory as Memory
    from codemem.schema.review import Changed as Changed
    from codemem.schema.review import ChangedRoute as ChangedRoute
    from codemem.schema.review import Forgotten as Forgotten
    from codemem.schema.review import Review as Review
    from codemem.schema.upkeep import Diagnosis as Diagnosis
    from codemem.schema.upkeep import SetupChange as SetupChange
    from codemem.schema.upkeep import UpdateReport as UpdateReport
    from codemem.schema.version import __version__ as __version__
    from codemem.setup.doctor import doctor as doctor
    from codemem.setup.installing import set_up as set_up
    from codemem.setup.updating import update as update

_EXPORTS = {
    "project": ("Project",),
    "schema.answers": (
        "Affected",
        "Branch",
        "Calls",
        "Code",
        "Covered",
        "Dependencies",
        "Hierarchy",
        "Hotspot",
        "Hotspots",
        "Impact",
        "Outline",
        "OutlineEntry",
        "Author",
        "Commit",
        "Companion",
        "Found",
        "History",
        "Landmark",
        "MatchedLine",
        "Part",
        "Remnant",
        "SearchResults",
        "Unresolved",
        "Unused",
    ),
    "schema.errors": ("CodememError", "CodememWarning", "ConflictError", "NotFoundError"),
    "schema.explanations": ("CallingLine", "Explanation", "Piece", "Way"),
    "schema.findings": ("CheckReport", "Finding"),
    "schema.memory": ("Attached",),
    "schema.reports": (
        "CoverageReport",
        "FileProblem",
        "GraphExportReport",
        "GraphImportReport",
        "ImportReport",
        "IndexReport",
        "PublishReport",
        "Status",
    ),
    "schema.results": ("Attachment", "Enhancement", "Link", "Memory"),
    "schema.review": ("Changed", "ChangedRoute", "Forgotten", "Review"),
    "schema.upkeep": ("Diagnosis", "SetupChange", "UpdateReport"),
    "schema.version": ("__version__",),
    "setup.doctor": ("doctor",),
    "setup.installing": ("set_up",),
    "setup.updating": ("update",),
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"codemem.{module}"), name)
    raise AttributeError(f"module 'codemem' has no attribute {name!r}")
