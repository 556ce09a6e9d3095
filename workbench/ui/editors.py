"""One input widget for each kind of field. The grid, the form and the inputs of analyses all use these."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QMenu, QSpinBox, QWidget

from workbench.core import names
from workbench.core.compound import Flags, References
from workbench.core.errors import BadValue
from workbench.core.kinds import Integer, Kind, Selection, Toggle
from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset
from workbench.ui import theme
from workbench.ui.widgets import is_command, literal, tip

_LONGEST_UNSORTED = 50
_KEY_PRESS, _OVERRIDE, _WHEEL = QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride, QEvent.Type.Wheel


class Editor(QObject):
    """Emits `edited` with typed text or a value at every keystroke, and `finished` when the modder moves on."""

    edited = Signal(object)
    finished = Signal()
    cancelled = Signal()

    def __init__(self, kind: Kind, widget: QWidget) -> None:
        super().__init__(widget)
        self.kind, self.widget = kind, widget
        self._busy = False
        widget.setAccessibleName(kind.label)
        widget.setAccessibleDescription(kind.help)
        widget.setToolTip(tip(kind.help))
        widget.installEventFilter(self)

    def show(self, value: Any, ruleset: Ruleset) -> None:
        """Does nothing in answer to this editor's own keystroke, which would disturb the text being typed."""
        self._alone(lambda: self._display(value, ruleset))

    def _display(self, value: Any, ruleset: Ruleset) -> None:
        raise NotImplementedError

    def _offer(self, given: object) -> None:
        self._alone(lambda: self.edited.emit(given))

    def _choose(self, value: object) -> None:
        if not self._busy:
            self._offer(value)
            self.finished.emit()

    def _alone(self, action: Callable[[], None]) -> None:
        if not self._busy:
            self._busy = True
            try:
                action()
            finally:
                self._busy = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _WHEEL and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()  # scrolling through a form must not change what passes under the pointer
            return True
        if kind == _OVERRIDE:
            return is_command(self.widget, event)
        if kind == _KEY_PRESS and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        return False


class _SpinBox(QSpinBox):
    """Lets any text be typed. A stock spin box would drop a wrong keystroke without a word."""

    def __init__(self, kind: Integer) -> None:
        super().__init__()
        self._kind = kind
        self.setRange(*kind.bounds)
        self.setSpecialValueText(kind.lowest)

    def sizeHint(self) -> QSize:
        # Qt would make room for the largest figure allowed, which is nine digits long.
        return QSize(self.fontMetrics().horizontalAdvance("0" * 9), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def accepts(self, text: str) -> bool:
        try:
            self._kind.accept(text)
        except BadValue:
            return False
        return True

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable if self.accepts(text) else QValidator.State.Intermediate, text, position

    def valueFromText(self, text: str) -> int:
        return self._kind.accept(text) if self.accepts(text) else self.value()

    def fixup(self, text: str) -> str:
        return text

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self.lineEdit().textEdited.emit(self.text())


class _Number(Editor):
    def __init__(self, kind: Integer) -> None:
        self._box = _SpinBox(kind)
        super().__init__(kind, self._box)
        self._box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._box.lineEdit().textEdited.connect(self._offer)
        self._box.editingFinished.connect(self.finished)

    def _display(self, value: int, ruleset: Ruleset) -> None:
        if self._box.text() != str(value):
            self._box.setValue(value)


class _Line(Editor):
    def __init__(self, kind: Kind) -> None:
        self._line = QLineEdit()
        super().__init__(kind, self._line)
        self._line.textEdited.connect(self._offer)
        self._line.editingFinished.connect(self.finished)

    def _display(self, value: Any, ruleset: Ruleset) -> None:
        if self._line.text() != (text := self.kind.show(value, ruleset)):
            self._line.setText(text)


class _Rows(_Line):
    """A list of rows as text, with a menu that adds one."""

    def __init__(self, kind: References) -> None:
        super().__init__(kind)
        self._list = kind
        self._shown: tuple[Any, Ruleset] | None = None
        add = self._line.addAction(theme.icon("add"), QLineEdit.ActionPosition.TrailingPosition)
        add.setToolTip("Add to the list")
        add.triggered.connect(self._offer_rows)

    def _display(self, value: Any, ruleset: Ruleset) -> None:
        super()._display(value, ruleset)
        if not self._line.hasFocus():
            self._line.setCursorPosition(0)

    def show(self, value: Any, ruleset: Ruleset) -> None:
        self._shown = value, ruleset
        self._line.setToolTip(tip(f"{self.kind.show(value, ruleset)}\n{self.kind.help}"))
        super().show(value, ruleset)

    def _offer_rows(self) -> None:
        if self._shown is None:
            return
        (value, ruleset), menu = self._shown, QMenu(self._line)
        for key, label in _findable(self._list.choices(ruleset)).items():
            menu.addAction(literal(label), partial(self._set, [*value, key]))
        menu.addSeparator()
        menu.addAction("Remove the last", partial(self._set, list(value[:-1])))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._line.mapToGlobal(self._line.rect().bottomLeft()))

    def _set(self, keys: list[Key]) -> None:
        self._choose(keys)
        if self._shown:
            self.show(*self._shown)


def _findable(choices: Mapping[Any, str], first: Collection[Any] = (), order: Sequence[Any] = ()) -> dict[Any, str]:
    """A name that repeats gets its key. A long list goes by the alphabet, unless it has an `order` already."""
    repeats = Counter(choices.values())
    if choices.keys() != set(order):
        long = len(choices) > _LONGEST_UNSORTED
        order = sorted(
            choices, key=lambda key: (names.folded(choices[key]) or " ") if long and key not in first else ""
        )
    return {key: f"{choices[key]} ({key})" if repeats[choices[key]] > 1 else choices[key] for key in order}


class _DropDown(Editor):
    def __init__(self, kind: Selection) -> None:
        self._box, self._selection = QComboBox(), kind
        super().__init__(kind, self._box)
        self._choices: list[tuple[Any, str]] = []
        self._offered: object = None
        self._box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._box.setMinimumContentsLength(5)
        self._box.setMaxVisibleItems(30)
        self._box.activated.connect(self._activated)

    def _activated(self, index: int) -> None:
        self._offered = None  # so that a refused choice is taken back
        self._choose(self._choices[index][0])

    def _display(self, value: Any, ruleset: Ruleset) -> None:
        offered = self._selection.choices(ruleset)
        if (offered, value) == self._offered:
            return
        self._offered = offered, value
        # While a name is being typed the list keeps its order, and only that entry changes.
        choices = _findable(offered, getattr(self._selection, "others", {}), [key for key, _ in self._choices])
        choices.setdefault(value, f"{value} (unknown)")
        before, self._choices = self._choices, list(choices.items())
        if len(before) != len(choices):
            self._box.clear()
            self._box.addItems(list(choices.values()))
        elif before != self._choices:
            for index, (old, new) in enumerate(zip(before, self._choices, strict=True)):
                if old != new:
                    self._box.setItemText(index, new[1])
        if len(before) != len(choices):
            widest = self._box.fontMetrics().horizontalAdvance(max(choices.values(), key=len) + "MMMM")
            self._box.view().setMinimumWidth(widest)
        self._box.setCurrentIndex(list(choices).index(value))


class _Check(Editor):
    def __init__(self, kind: Toggle) -> None:
        self._box = QCheckBox()
        super().__init__(kind, self._box)
        self._box.clicked.connect(self._choose)

    def _display(self, value: bool, ruleset: Ruleset) -> None:
        self._box.setChecked(value)


class _Checks(Editor):
    def __init__(self, kind: Flags) -> None:
        super().__init__(kind, QWidget())
        self._boxes = {option: QCheckBox(literal(label)) for option, label in kind.options.items()}
        grid = QGridLayout(self.widget)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(2)
        across = 6 if all(len(label) <= 2 for label in kind.options.values()) else 2
        for index, box in enumerate(self._boxes.values()):
            grid.addWidget(box, *divmod(index, across))
            box.clicked.connect(lambda: self._choose([name for name, one in self._boxes.items() if one.isChecked()]))
        self.widget.setFocusProxy(next(iter(self._boxes.values())))

    def _display(self, value: frozenset[str], ruleset: Ruleset) -> None:
        for option, box in self._boxes.items():
            box.setChecked(option in value)


def needs_whole_line(kind: Kind) -> bool:
    """Whether its editor is too wide to stand beside its label."""
    return isinstance(kind, Flags) and max(map(len, kind.options.values())) not in range(3, 11)


def editor_for(kind: Kind, *, one_line: bool = False) -> Editor:
    if isinstance(kind, Integer):
        return _Number(kind)
    if isinstance(kind, Selection):
        return _DropDown(kind)
    if isinstance(kind, References) and not one_line:
        return _Rows(kind)
    if isinstance(kind, Toggle) and not one_line:
        return _Check(kind)
    return _Checks(kind) if isinstance(kind, Flags) and not one_line else _Line(kind)
