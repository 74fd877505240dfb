"""Queueing a job calls its `perform`. A mailer's class stands for its objects."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Entry, Framework
from codemem.indexer.frameworks.rails.classes import JOB, MAILER, role_of, roles_declared
from codemem.indexer.frameworks.view import Codebase, File
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, holding

_QUEUEING = re.compile("perform_(?:later|now|async|in|at|inline|sync|bulk)")
_CONFIGURING = {"set": JOB, "with": MAILER}


class Jobs(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        return roles_declared(file)

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if _QUEUEING.fullmatch(name) and role_of(codebase, owner.place) == JOB:
            return codebase.member((values.instance_form(owner),), "perform")
        if name in _CONFIGURING and role_of(codebase, owner.place) == _CONFIGURING[name]:
            return holding(values.CALLABLE, (owner,))
        return ()


FRAMEWORK = Jobs()
