"""Targets and their plans. A target decides what would be written; it writes nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from workbench.core.problems import Cell, Problem, Severity

if TYPE_CHECKING:
    from workbench.core.draft import Draft


class Question(NamedTuple):
    """A choice that only the modder can make. `option` is its name in commands and in the API."""

    option: str
    text: str
    answers: Mapping[str, str]


class Request(NamedTuple):
    """`original(name)` gives a file of the folder as it was before any export, or None if there was none.

    `was_exported(name, data)` tells whether an export since then has left exactly that file there.
    """

    draft: Draft
    original: Callable[[str], bytes | None]
    answers: Mapping[str, str]
    was_exported: Callable[[str, bytes], bool]


@dataclass
class Plan:
    """Files to write, by name, with all that the modder should know first.

    `questions` holds every choice that bears on this plan, answered or not.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    edits: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    next_steps: list[str] = field(default_factory=list)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == Severity.ERROR]


class Target(Protocol):
    """Somewhere a mod can go. A folder that holds `file_name` is this target's."""

    id: str
    title: str
    file_name: str

    def honours(self, draft: Draft, cell: Cell) -> bool: ...

    def plan(self, request: Request) -> Plan: ...
