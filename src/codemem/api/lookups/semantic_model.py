"""Turns recall by meaning on and off. The choice is this machine's: no repository can make it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from codemem.api.core import Core
from codemem.schema.errors import CodememError, Progress, no_progress
from codemem.store.state_tables.index_choices import index_choices, keep_choice
from codemem.sync.view import View

if TYPE_CHECKING:
    from codemem.recall.meaning import Meanings

_MODEL = "model"


def choose_model(core: Core, semantic: bool | None, model: str | os.PathLike[str] | None) -> None:
    core.workspace.require_project()
    if semantic is False:
        keep_choice(core.state, _MODEL, None)
    elif semantic or model:
        from codemem.search.embedding import DEFAULT_MODEL, fetch_model

        folder = None if model else index_choices(core.state).get(_MODEL)
        is_there = folder and os.path.isdir(folder)
        chosen = _loaded(core, fetch_model(str(folder if is_there else model or DEFAULT_MODEL)))
        keep_choice(core.state, _MODEL, str(chosen.folder))


def meanings(core: Core, view: View, progress: Progress | None = None) -> "Meanings | None":
    """Return the memories' vectors, up to date, if that was asked for."""
    folder = index_choices(core.state).get(_MODEL)
    if not folder:
        return None
    try:
        found = _loaded(core, Path(folder))
    except CodememError as error:
        core.warn(
            f"Only words are matched. {error} "
            "`codemem index --semantic` fetches the model, and --no-semantic turns it off."
        )
        return None
    with view.catalog.reading():
        found.refresh(view.catalog, progress or no_progress)
    return found


def _loaded(core: Core, folder: Path) -> "Meanings":
    if not core.meanings or core.meanings.folder != folder:
        from codemem.recall.meaning import Meanings

        core.meanings = Meanings(folder)
    return core.meanings
