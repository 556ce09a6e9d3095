"""The inputs of an analysis as a small form."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QScrollArea, QWidget

from workbench.core.analysis import Analysis, Inputs
from workbench.core.ruleset import Ruleset
from workbench.ui.editors import Editor, editor_for
from workbench.ui.widgets import Label, literal


class InputsForm(QScrollArea):
    """Shows only the inputs that matter, given the others."""

    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 39)
        self.editors: dict[str, Editor] = {}
        self._analysis: Analysis[Any] | None = None
        self._hidden: set[str] = set()

    def show_inputs(self, analysis: Analysis[Any], inputs: Inputs, ruleset: Ruleset) -> None:
        if analysis is not self._analysis:
            self._build(analysis)
        hidden = set(inputs.irrelevant())
        for name, editor in self.editors.items():
            if (name in hidden) != (name in self._hidden):
                self._layout.setRowVisible(editor.widget, name not in hidden)
            if name not in hidden:
                editor.show(getattr(inputs, name), ruleset)
        self._hidden = hidden

    def _build(self, analysis: Analysis[Any]) -> None:
        self._analysis, self._hidden, self.editors = analysis, set(), {}
        self._layout = QFormLayout(body := QWidget())
        self._layout.setContentsMargins(0, 0, 4, 0)
        self._layout.setVerticalSpacing(3)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, kind in analysis.kinds.items():
            self.editors[name] = editor = editor_for(kind)
            editor.edited.connect(lambda given, name=name: self.edited.emit(name, given))
            if isinstance(editor.widget, QCheckBox):
                editor.widget.setText(literal(kind.label))
                self._layout.addRow(editor.widget)
            else:
                self._layout.addRow(Label(kind.label), editor.widget)
        self.setWidget(body)
