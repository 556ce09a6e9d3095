"""The form of the selected row, generated from the table's declaration."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QScrollArea, QToolButton, QWidget

from workbench.core.draft import Draft
from workbench.core.kinds import Integer, Kind
from workbench.core.problems import Cell, Key, Problem
from workbench.core.results import with_unit
from workbench.core.tables import Derived, TableSpec
from workbench.mods.document import Document
from workbench.ui import theme
from workbench.ui.binding import Binding
from workbench.ui.editors import editor_for
from workbench.ui.widgets import Label, Steady, column, literal, row, tip

_LONGEST_WAS = 9
_CLICK_WAIT_MS = 30


def _derived_text(draft: Draft, table: str, key: Key, derived: Derived) -> tuple[str, bool]:
    """The value in words, and whether the mod moved it."""
    value = draft.ruleset.derived(table, key, derived)
    moved = not draft.is_added(table, key) and value != draft.base.derived(table, key, derived)
    return with_unit(value, derived.unit), moved


class FieldRow:
    """One field: its label and editor, what it comes to, a button that reverts it, and any remark underneath."""

    def __init__(self, document: Document, kind: Kind, beside: Derived | None, grid: QGridLayout) -> None:
        self._document, self.kind, self._beside = document, kind, beside
        self.editor = editor_for(kind)
        self.binding = Binding(document, self.editor)
        self.label, self.suffix, self.remark = Label(kind.label), Label(), Label(wrap=True)
        self.label.setToolTip(tip(kind.help))
        self.revert = QToolButton()
        self.revert.setAccessibleName(f"Revert {kind.label}")
        self.revert.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.revert.clicked.connect(self._revert)
        if isinstance(kind, Integer):
            suffix = Steady(self.suffix, lines=1)
            controls = row(self.editor.widget, suffix, self.revert, grow=suffix)
        else:
            controls = row(self.editor.widget, self.revert, grow=self.editor.widget)
        controls.setSpacing(6)
        line = grid.rowCount()
        grid.addWidget(self.label, line, 0)
        grid.addLayout(controls, line, 1)
        grid.addWidget(self.remark, line + 1, 0, 1, 2)
        self._shown: object = None

    def _revert(self) -> None:
        self.binding.refusal = ""
        self._document.revert([self.binding.cell] if self.binding.cell else [])

    def refresh(self, cell: Cell, problems: Sequence[Problem], focused: bool) -> None:
        draft = self._document.draft
        self.binding.point_at(cell)
        was = draft.base.text(cell) if draft.is_changed(cell) else None
        worked_out, moved = _derived_text(draft, cell.table, cell.row, self._beside) if self._beside else ("", False)
        remarks = [(problem.message, str(problem.severity)) for problem in problems[:1]]
        if self.binding.refusal:
            remarks = [(self.binding.refusal, "error")]
        elif focused and not remarks and (gauge := draft.game.gauge(draft, cell)):
            remarks = [(gauge, "muted")]
        # Restyling a widget costs a layout pass, so leave alone what has not changed.
        if (state := (was, worked_out, moved, remarks)) == self._shown:
            return
        self._shown = state
        self.label.say(self.kind.label, None if was is None else theme.CHANGED)
        self.suffix.say(f"= {worked_out}" if worked_out else self.kind.unit, theme.CHANGED if moved else "muted")
        self.revert.setVisible(was is not None)
        if was is not None:
            short = isinstance(self.kind, Integer) and len(was) <= _LONGEST_WAS
            self.revert.setText(literal(f"↺ {was}" if short else "↺"))
            self.revert.setToolTip(tip(f"Was {was}. Click to revert."))
        self.remark.setVisible(bool(remarks))
        self.remark.say(*(remarks[0] if remarks else ("",)))


class _TableForm(QWidget):
    def __init__(self, document: Document, spec: TableSpec[Any]) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        self.wired = Label(mark="muted", wrap=True)
        self.setLayout(column(self.wired, grid, None, margin=4))
        self.fields: dict[str, FieldRow] = {}
        self.derived: list[tuple[Derived, Label, Label]] = []
        beside = {derived.beside: derived for derived in spec.derived}

        def heading(text: str, help: str) -> Label:
            label = Label(text, bold=True)
            label.setToolTip(tip(help))
            label.setContentsMargins(0, 8, 0, 0)
            grid.addWidget(label, grid.rowCount(), 0, 1, 2)
            return label

        for name, kind in spec.kinds.items():
            if not kind.preview_only:
                self.fields[name] = FieldRow(document, kind, beside.get(name), grid)
        for derived in (derived for derived in spec.derived if derived.beside is None):
            self.derived.append((derived, label := Label(derived.label), value := Label()))
            label.setToolTip(tip(derived.help))
            grid.addWidget(label, line := grid.rowCount(), 0)
            grid.addWidget(value, line, 1)
        if compiled := {name: kind for name, kind in spec.kinds.items() if kind.preview_only}:
            heading("Preview only", "The game has these compiled in. They move the previews, and are not exported.")
            self.fields |= {name: FieldRow(document, kind, beside.get(name), grid) for name, kind in compiled.items()}


class RowForm(QWidget):
    cell_focused = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._forms: dict[str, _TableForm] = {}
        self._where: tuple[str, Key] | None = None
        self.title = Label(bold=True, scale=1.2)
        self.help = Label(mark="muted", wrap=True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(Steady(self.title, lines=1), self._scroll, self.help, grow=self._scroll, margin=6))
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 54)
        self.setAccessibleName("Form")
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._focus_moved)

    @property
    def fields(self) -> dict[str, FieldRow]:
        return self._forms[self._where[0]].fields if self._where else {}

    def show_row(self, where: tuple[str, Key] | None) -> None:
        if where is not None and where[0] not in self._forms:
            self._forms[where[0]] = form = _TableForm(self._document, self._document.draft.ruleset[where[0]].spec)
            for field in form.fields.values():
                field.binding.refused.connect(self.refresh)
        self._where = where
        wanted = self._forms[where[0]] if where else None
        if self._scroll.widget() is not wanted:
            if old := self._scroll.takeWidget():
                old.setParent(self)
            if wanted:
                self._scroll.setWidget(wanted)
                wanted.show()
        self.refresh()

    def focus_field(self, name: str) -> None:
        widget = self.fields[name].editor.widget
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        self._scroll.ensureWidgetVisible(widget)

    def focused_cell(self) -> Cell | None:
        return field.binding.cell if (field := self._focused()) else None

    def _focused(self) -> FieldRow | None:
        focus = QApplication.focusWidget() or self.window().focusWidget()
        return next(
            (field for field in self.fields.values() if focus and field.editor.widget.isAncestorOf(focus)), None
        )

    def _focus_moved(self) -> None:
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            # A remark that went now would move the field away from under the click.
            QTimer.singleShot(_CLICK_WAIT_MS, self, self._focus_moved)
        elif self.isVisible():
            self.refresh()
            if cell := self.focused_cell():
                self.cell_focused.emit(cell)

    def refresh(self) -> None:
        draft = self._document.draft
        if self._where is None or self._where[1] not in draft.ruleset[self._where[0]]:
            self.title.setText("No row selected")
            self.help.clear()
            return
        (name, key), focused = self._where, self._focused()
        table, form = draft.ruleset[name], self._forms[name]
        self.title.setText(table.label(key))
        wired = table.spec.hard_wired.get(key)
        form.wired.setText(f"Hard-wired to row {key}: {wired}" if wired else table.spec.help)
        problems = [problem for problem in draft.problems if (problem.table, problem.row) == self._where]
        first = next(iter(form.fields))
        for field, field_row in form.fields.items():
            own = [
                problem for problem in problems if (problem.field or first) == field and problem.code != "preview-only"
            ]
            field_row.refresh(Cell(name, key, field), own, field_row is focused)
        for derived, label, value in form.derived:
            text, moved = _derived_text(draft, name, key, derived)
            value.say(f"= {text}", theme.CHANGED if moved else "muted")
            label.setVisible(bool(text))
            value.setVisible(bool(text))
        self.help.setText(self._help(focused, key))

    def _help(self, field: FieldRow | None, key: Key) -> str:
        if field is None:
            return "Click a field to see what it does."
        limits = field.kind.range_text(key) if field.kind.limits or isinstance(field.kind, Integer) else ""
        return f"{field.kind.label}: {field.kind.help}" + (f" Usable: {limits}." if limits else "")
