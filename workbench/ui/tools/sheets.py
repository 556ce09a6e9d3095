"""The grid's way to and from a spreadsheet: the clipboard, and files."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog

from workbench.mods.sheets import blocks, numbers, reading, writing
from workbench.ui.editor_page import EditorPage
from workbench.ui.tools.proposal import Proposal, ProposalDialog
from workbench.ui.widgets import Label, file_to_write, named, row

_KINDS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV table (*.csv)": ".csv", "TSV table (*.tsv)": ".tsv"}


def copy(page: EditorPage, *, headed: bool = False) -> None:
    if page.grid.model and (block := page.grid.selected_block())[0]:
        text = blocks.copied(page.document.draft.ruleset, page.grid.model.table, *block, headed=headed)
        QApplication.clipboard().setText(text)


def copy_headed(page: EditorPage) -> None:
    copy(page, headed=True)


def paste(page: EditorPage) -> None:
    grid, text = page.grid, QApplication.clipboard().text()
    if (model := grid.model) is None:
        return
    keys, columns, (rows, selected) = grid.shown_keys(), [one.name for one in model.columns], grid.selected_block()
    if rows:
        keys, columns = keys[keys.index(rows[0]) :], columns[columns.index(selected[0]) :]
    cells, draft = grid.selected_cells(), page.document.draft
    ProposalDialog(
        page, page.document, "Paste", lambda: Proposal(*blocks.pasted(draft, model.table, text, keys, columns, cells))
    ).exec()


def write(page: EditorPage) -> str | None:
    assert page.grid.model is not None
    if path := file_to_write(
        page, "Write the table as a sheet", page.beside_mod(table := page.grid.model.table), _KINDS
    ):
        writing.write(page.document.draft.ruleset, table, path)
    return f"Wrote {path}." if path else None


def read(page: EditorPage) -> None:
    assert page.grid.model is not None
    spec, kinds = page.grid.model.spec, "Sheets (*.xlsx *.csv *.tsv *.txt);;All files (*)"
    if chosen := QFileDialog.getOpenFileName(page, f"Read a sheet into {spec.title}", page.beside_mod(""), kinds)[0]:
        path, mark = Path(chosen), named(QComboBox(), "Decimal mark")
        mark.addItems(["As the sheet shows", *map(str.capitalize, numbers.MARKS)])

        def propose() -> Proposal:
            decimal = (None, *numbers.MARKS)[mark.currentIndex()]
            return Proposal(*reading.read(page.document.draft, spec.id, path, decimal))

        dialog = ProposalDialog(
            page, page.document, f"Read {path.name}", propose, row(Label("Decimal mark"), mark, None)
        )
        mark.currentIndexChanged.connect(dialog.later)
        dialog.exec()
