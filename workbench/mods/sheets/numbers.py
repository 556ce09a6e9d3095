"""Numbers as people and spreadsheets spell them."""

import re
import unicodedata
from collections.abc import Iterable

from workbench.core import names
from workbench.core.errors import BadValue

MARKS = {"point": ".", "comma": ","}
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'"})
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _reading(text: str, mark: str) -> str | None:
    """In Python's spelling, if it is a number with this decimal mark."""
    group = r"[, ']" if mark == "." else r"[. ']"
    whole = rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)"
    if re.search("[0-9]", text) and re.fullmatch(rf"[+-]?{whole}(?:\{mark}[0-9]*)?(?:[eE][+-]?[0-9]{{1,3}})?", text):
        return re.sub(group, "", text).replace(mark, ".")
    return None


def mark_of(texts: Iterable[str]) -> str | None:
    """The decimal mark of a sheet, where its numbers leave no doubt."""
    readings = ([mark for mark in MARKS.values() if _reading(_plain(text), mark)] for text in texts)
    marks = {found[0] for found in readings if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def number(text: str, mark: str | None) -> float:
    """`mark` decides only what could be either, as 1,250 could."""
    plain = _plain(text).removeprefix("'").strip()
    if _EITHER.fullmatch(plain) and mark is None:
        choices = " or ".join(f"{float(str(_reading(plain, one))):g}" for one in MARKS.values())
        raise BadValue(f"{names.quoted(text)} may mean {choices}; say whether the decimal mark is a point or a comma.")
    for one in (*filter(None, [mark]), *MARKS.values()):
        if found := _reading(plain, one):
            return float(found)
    raise BadValue(f"{names.quoted(text)} is not a number.")
