import pytest

import workbench
from tests.conftest import CORPUS
from workbench.bundled import EXAMPLES


@pytest.fixture
def wardens():
    return workbench.open(EXAMPLES / "wardens")


@pytest.fixture
def pilgrims():
    return workbench.open(EXAMPLES / "pilgrims")


@pytest.fixture
def add(design):
    """Adds a row to the design, and gives its address."""

    def add_row(table, name="Thing", **values):
        row = f"{table}.{design.add_row(table, name)}"
        design.set({f"{row}.{field}": value for field, value in values.items()})
        return row

    return add_row


@pytest.fixture(scope="session")
def real_files():
    if not (CORPUS / "aoe2").is_dir():
        pytest.skip(f"the real game files are not in {CORPUS}")
    return CORPUS / "aoe2"
