"""The preview pane: an analysis of the selected row, for the base and the mod side by side."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QStackedWidget, QWidget

from workbench.core.analysis import Analysis, Inputs
from workbench.core.errors import WorkbenchError
from workbench.core.problems import Cell, Key
from workbench.core.results import Report, with_unit
from workbench.core.ruleset import Ruleset
from workbench.mods.document import Document
from workbench.ui.inputs import InputsForm
from workbench.ui.widgets import Label, Steady, ask, column, named, row, tell, tip, tool_button

if TYPE_CHECKING:
    from workbench.ui.plot import Plot

_PLOT_FILES = {"PNG picture (*.png)": ".png", "SVG drawing (*.svg)": ".svg", "CSV table (*.csv)": ".csv"}


def _answer(analysis: Analysis[Any], ruleset: Ruleset, inputs: Inputs) -> Report | str:
    """The report, or the reason why there is none."""
    try:
        return analysis.run(ruleset, inputs)
    except WorkbenchError as error:
        return str(error)


def _figures(answer: Report | str) -> object:
    return answer.plain() if isinstance(answer, Report) else None


def _headline(mod: Report, base: Report | None) -> str:
    parts = []
    for name, result in mod.results.items():
        if result.headline:
            old = base.results.get(name) if base else None
            was = f" (was {with_unit(old.value, old.unit)})" if old and old.value != result.value else ""
            parts.append(
                f"{result.label}: {with_unit(result.value, result.unit)}{was}".replace(" ", "\N{NO-BREAK SPACE}")
            )
    return "    ".join(parts)


class Outcomes(QWidget):
    """Empty until `start`, so that the table is painted before the analyses and pyqtgraph are loaded."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.plot: Plot | None = None
        self.analysis: Analysis[Any] | None = None
        self.inputs = Inputs.model_construct()
        self._offered: dict[Analysis[Any], Inputs] = {}
        self._subject: tuple[str, Key] | Analysis[Any] | None = None
        self._favourite: dict[str, Analysis[Any]] = {}
        self._base: tuple[object, Report | str] = (None, "")
        self._charts: list[str] = []
        self._adjusted: set[Analysis[Any]] = set()

        self.chooser, self.chart_chooser = QComboBox(), QComboBox()
        self.chooser.setAccessibleName("Analysis")
        self.chart_chooser.setAccessibleName("Chart")
        self.chart_chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.activated.connect(self._choose)
        self.chart_chooser.activated.connect(self.refresh)
        self.steps_button = tool_button("Steps", "Show the working, step by step")
        self.steps_button.setCheckable(True)
        self.steps_button.toggled.connect(self.refresh)
        self.save_button = tool_button("Save…", "Save the plot as PNG, SVG or CSV")
        self.save_button.clicked.connect(self._save_plot)
        self.headline, self.notes = Label(wrap=True), Label(mark="warning", wrap=True)
        self.form = InputsForm()
        self.form.edited.connect(self._set_input)
        self.message = Label("Loading the previews…", mark="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.steps = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Steps")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.steps)
        headline = Steady(self.headline, lines=2)
        top = row(headline, self.chart_chooser, self.steps_button, self.save_button, grow=headline)
        answer = column(top, self._stack, self.notes, grow=self._stack)
        self.setLayout(row(column(self.chooser, self.form, grow=self.form), answer, grow=answer, margin=4))
        self._show_controls(False)

    def start(self) -> None:
        if self.plot is None:
            from workbench.ui.plot import Plot

            self.plot = Plot()
            self._stack.addWidget(self.plot)
            self._offer()

    def show_subject(self, subject: tuple[str, Key] | Analysis[Any] | None) -> None:
        """Offer the analyses that say something about a row, or just one analysis."""
        if subject != self._subject:
            self._subject = subject
            if self.plot is not None:
                self._offer()

    def _offer(self) -> None:
        draft, subject = self._document.draft, self._subject
        if isinstance(subject, tuple):
            suggested = {analysis: analysis.suggest(draft.ruleset, *subject) for analysis in draft.game.analyses}
            self._offered = {analysis: inputs for analysis, inputs in suggested.items() if inputs is not None}
        else:
            self._offered = {subject: subject.inputs(**subject.showcase)} if subject else {}
        self._adjusted.clear()
        self.chooser.clear()
        self.chooser.addItems([analysis.title for analysis in self._offered])
        favourite = self._favourite.get(subject[0]) if isinstance(subject, tuple) else None
        self.chooser.setCurrentIndex(list(self._offered).index(favourite) if favourite in self._offered else 0)
        self._take_up_choice()

    def follow(self, cell: Cell) -> None:
        """Bring up an analysis that this field moves, unless the one on show does or the modder has picked it."""
        if self.analysis is None or self._subject != cell[:2] or self._favourite.get(cell.table) is self.analysis:
            return
        ruleset = self._document.draft.ruleset
        if (nudged := ruleset.nudged(cell)) is not None:
            for analysis, inputs in {self.analysis: self.inputs, **self._offered}.items():
                if _figures(_answer(analysis, ruleset, inputs)) != _figures(_answer(analysis, nudged, inputs)):
                    self.chooser.setCurrentIndex(list(self._offered).index(analysis))
                    self._take_up_choice()
                    return

    def _choose(self) -> None:
        self._take_up_choice()
        if isinstance(self._subject, tuple) and self.analysis:
            self._favourite[self._subject[0]] = self.analysis

    def _take_up_choice(self) -> None:
        self.analysis = list(self._offered)[self.chooser.currentIndex()] if self._offered else None
        if self.analysis:
            self.inputs = self._offered[self.analysis]
            self.chooser.setToolTip(tip(self.analysis.help))
        self._show_controls(self.analysis is not None)
        self.refresh()

    def _show_controls(self, shown: bool) -> None:
        for widget in (self.chooser, self.form, self.headline, self.steps_button, self.save_button, self.chart_chooser):
            widget.setVisible(shown)
        self.notes.hide()

    def _set_input(self, name: str, given: object) -> None:
        assert self.analysis is not None
        try:
            self._offered[self.analysis] = self.inputs = self.inputs.changed({name: given})
        except WorkbenchError as error:
            self._explain(f"{self.analysis.kinds[name].label}: {error}")
        else:
            self._adjusted.add(self.analysis)
            self.refresh()

    def _explain(self, reason: str) -> None:
        self.message.setText(reason)
        self.headline.clear()
        self.notes.hide()
        self.chart_chooser.hide()
        self.save_button.setEnabled(False)
        self._stack.setCurrentWidget(self.message)

    def refresh(self) -> None:
        if self.plot is None:
            return
        if self.analysis is None:
            self._explain("No preview depends on this row. The list on the left has every analysis.")
            return
        draft = self._document.draft
        mod = _answer(self.analysis, draft.ruleset, self.inputs)
        if isinstance(mod, str) and (fitting := self._suggest_again(self.analysis)):
            self._offered[self.analysis] = self.inputs = fitting
            mod = _answer(self.analysis, draft.ruleset, fitting)
        self.form.show_inputs(self.analysis, self.inputs, draft.ruleset)
        if isinstance(mod, str):
            self._explain(mod)
            return
        if (question := (self.analysis, self.inputs, draft.base)) != self._base[0]:
            self._base = question, _answer(self.analysis, draft.base, self.inputs)
        base = self._base[1] if isinstance(self._base[1], Report) else None
        self.headline.setText(_headline(mod, base))
        self.notes.setText(" ".join(mod.notes))
        self.notes.setVisible(bool(mod.notes))
        self._show_answer(self.plot, mod, base)

    def _suggest_again(self, analysis: Analysis[Any]) -> Inputs | None:
        """An edit can make the suggested inputs pointless, as when an attacker loses its attack."""
        ruleset, row = self._document.draft.ruleset, self._subject
        if isinstance(row, tuple) and row[1] in ruleset[row[0]] and analysis not in self._adjusted:
            return analysis.suggest(ruleset, *row)
        return None

    def _show_answer(self, plot: Plot, mod: Report, base: Report | None) -> None:
        if (charts := list(mod.charts)) != self._charts:
            self._charts = charts
            self.chart_chooser.clear()
            self.chart_chooser.addItems([f"By {chart.axis.lower()}" for chart in mod.charts.values()])
        plotted = bool(charts) and not self.steps_button.isChecked()
        self.chart_chooser.setVisible(plotted and len(charts) > 1)
        self.save_button.setEnabled(plotted)
        if plotted:
            name = charts[self.chart_chooser.currentIndex()]
            plot.show_charts(mod.charts[name], base.charts.get(name) if base else None)
        else:
            scrolled = self.steps.verticalScrollBar().value()
            self.steps.setPlainText("\n".join(mod.steps))
            self.steps.verticalScrollBar().setValue(scrolled)
        self._stack.setCurrentWidget(plot if plotted else self.steps)

    def _save_plot(self) -> None:
        assert self.plot is not None
        assert self.analysis is not None
        chosen, kind = QFileDialog.getSaveFileName(self, "Save the plot", self.analysis.id, ";;".join(_PLOT_FILES))
        if chosen:
            known = Path(chosen).suffix.lower() in _PLOT_FILES.values()
            path = Path(chosen if known else chosen + _PLOT_FILES.get(kind, ".png"))
            # The file dialog has asked only about the name as it was typed.
            if known or not path.exists() or ask(self, "Save the plot", f"{path} exists already.", ["Replace it"]):
                try:
                    self.plot.save(path)
                except WorkbenchError as error:
                    tell(self, "The plot was not saved", str(error))
