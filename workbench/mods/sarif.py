"""Problems as SARIF 2.1.0, which code hosts show at their lines."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from workbench.core.problems import Problem
from workbench.mods import files, folder
from workbench.mods.document import Document
from workbench.mods.manifest import FILE_NAME, read_manifest


def _line_in(text: str, problem: Problem) -> int:
    """Of its field under its row's header, or of a balance test's name; failing those, the first."""
    if problem.table is None:
        found = problem.field and re.search(rf"""^\s*name\s*=\s*["']{re.escape(problem.field)}["']""", text, re.M)
    else:
        row = rf"""^[ \t]*\[(?:changes|added)\.{problem.table}\."?{re.escape(str(problem.row))}"?\]"""
        found = re.search(rf"{row}(?:(?!\n\s*\[).)*?^[ \t]*{problem.field}\b", text, re.M | re.S) or re.search(
            row, text, re.M
        )
    return text.count("\n", 0, found.end()) + 1 if found else 1


def _place(source: str, document: Document, problem: Problem) -> tuple[Path, int | None]:
    path, mod = Path(source), document.draft.mod
    if document.home and document.saved.data:
        text = folder.text_of(document.saved.data)
        if problem.line and problem.cell not in mod.changes and (base := read_manifest(text).base.file):
            return document.home / base, problem.line
        return document.home / FILE_NAME, _line_in(text, problem)
    if document.origin and mod.file:
        return (files.find(path, mod.file.name) or path) if path.is_dir() else path, problem.line
    return path, None


def _result(source: str, document: Document, problem: Problem) -> dict[str, Any]:
    path, line = _place(source, document, problem)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    where = {"artifactLocation": {"uri": uri}, "region": {"startLine": line or 1}}
    return {
        "ruleId": problem.code,
        "level": str(problem.severity),
        "message": {"text": problem.message},
        "locations": [{"physicalLocation": where}],
        **({"suppressions": [{"kind": "inSource", "justification": problem.waived}]} if problem.waived else {}),
    }


def log(documents: Mapping[str, Document], refusals: list[str]) -> dict[str, Any]:
    results = [_result(source, one, problem) for source, one in documents.items() for problem in one.draft.problems]
    drafts = (one.draft for one in documents.values())
    meanings = {problem.code: draft.game.meaning(problem.code) for draft in drafts for problem in draft.problems}
    rules = [{"id": code, "shortDescription": {"text": meanings[code] or code}} for code in sorted(meanings)]
    driver = {"name": "Workbench", "rules": rules}
    failures = [{"level": "error", "message": {"text": text}} for text in refusals]
    run = {"executionSuccessful": not refusals, "toolExecutionNotifications": failures}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "invocations": [run], "results": results}],
    }
