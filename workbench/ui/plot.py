"""A bar chart of base against mod. This is the only module that imports pyqtgraph, which is slow to load."""

import csv
import html
import io
import math
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QCursor, QFontMetrics, QImage, QImageWriter, QPainter, QPalette
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.core.results import CHANCE, Chart, plain_figure, show_figure, with_unit
from workbench.mods import files
from workbench.ui import theme
from workbench.ui.widgets import tip

_BAR = 0.38
_SLANT = math.radians(40)
_MOST_LINES = 3
_ELIDED = Qt.TextElideMode.ElideRight
_HEADROOM = 1.15
_EMPTIEST = 0.3
_FORMULA_STARTS = ("=", "+", "-", "@")


class _NamesAxis(pg.AxisItem):  # type: ignore[misc]
    """Names its bars: wrapped where they fit, slanted where they do not. pyqtgraph would drop the crowded ones."""

    def __init__(self) -> None:
        super().__init__("bottom")
        self.names: list[str] = []
        self._slanted = False

    def set_names(self, names: list[str]) -> None:
        self.names = names
        self.setTicks([[]] if names else None)
        self.fit()

    def fit(self) -> None:
        metrics = QFontMetrics(self.font())
        room = int(self.width() / max(len(self.names), 1)) - 4
        boxes = [metrics.boundingRect(0, 0, max(room, 1), 0, Qt.TextFlag.TextWordWrap, name) for name in self.names]
        lines = _MOST_LINES * metrics.lineSpacing()
        crowded = any(box.width() > room or box.height() > lines for box in boxes)
        self._slanted = crowded and room < 10 * metrics.averageCharWidth()
        height = min(max((box.height() for box in boxes), default=metrics.height()), lines)
        if self._slanted:
            longest = min(max(map(metrics.horizontalAdvance, self.names)), self._longest(metrics))
            height = int(longest * math.sin(_SLANT)) + metrics.height() // 2
        if self.fixedHeight != (height := height + metrics.height() + 8):
            self.setHeight(height)
        self.picture = None
        self.update()

    def _longest(self, metrics: QFontMetrics) -> int:
        """A tall plot can spare more room for slanted names."""
        return max(14 * metrics.averageCharWidth(), int(self.parentItem().height() / 3))

    def boundingRect(self) -> QRectF:
        return QRectF(super().boundingRect()).adjusted(-self.x(), 0, 0, 0)  # the first names slant into the corner

    def drawPicture(self, painter: QPainter, *specs: Any) -> None:
        super().drawPicture(painter, *specs)
        metrics, step = QFontMetrics(self.font()), self.width() / max(len(self.names), 1)
        painter.setClipping(False)
        painter.setFont(self.font())
        painter.setPen(self.textPen())
        for number, name in enumerate(self.names):
            if not self._slanted:
                centred = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                text = " ".join(metrics.elidedText(word, _ELIDED, int(step) - 3) for word in name.split(" "))
                box = QRectF(number * step + 2, 3, step - 4, _MOST_LINES * metrics.lineSpacing())
                painter.drawText(box, centred, text)
                continue
            to_the_edge = int((self.x() + (number + 0.5) * step) / math.cos(_SLANT))
            text = metrics.elidedText(name, _ELIDED, min(self._longest(metrics), to_the_edge))
            painter.save()
            painter.translate((number + 0.5) * step, 4)
            painter.rotate(-math.degrees(_SLANT))
            painter.drawText(QPointF(-metrics.horizontalAdvance(text), metrics.ascent() / 2 + 2), text)
            painter.restore()


class _Bars(pg.BarGraphItem):  # type: ignore[misc]
    """Bars that carry their figures, where there is room."""

    def __init__(self) -> None:
        super().__init__(x=[0], height=[0], width=_BAR)
        self.captions: list[tuple[float, float, str]] = []
        self.ink = QColor()

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        super().paint(painter, *arguments)
        to_screen, metrics = painter.transform(), painter.fontMetrics()
        room = to_screen.m11() * self.opts["width"] * 1.1
        if all(metrics.horizontalAdvance(text) <= room for _, _, text in self.captions):
            painter.resetTransform()
            painter.setPen(self.ink)
            for x, y, text in self.captions:
                top = to_screen.map(QPointF(x, max(y, 0)))
                painter.drawText(QPointF(top.x() - metrics.horizontalAdvance(text) / 2, top.y() - 3), text)

    def boundingRect(self) -> QRectF:
        view = self.viewRect()  # the captions stand above the bars
        return QRectF() if view is None else QRectF(view)


def _ceiling(largest: float) -> float:
    """A round top for the axis with room for the captions."""
    if largest <= 0:
        return 1.0
    unit = 10 ** math.floor(math.log10(largest * _HEADROOM))
    return float(next(step * unit for step in (1.2, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * unit >= largest * _HEADROOM))


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        self._names_axis = _NamesAxis()
        super().__init__(axisItems={"bottom": self._names_axis}, enableMenu=False)
        self.setAccessibleName("Plot")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.mod: Chart | None = None
        self.base: Chart | None = None
        self._points: list[Any] = []
        self._title: object = None
        self._axes: object = None
        self._top = 0.0
        self._range: object = None
        self.base_bars, self.mod_bars = _Bars(), _Bars()
        item = self.getPlotItem()
        item.hideButtons()
        item.setMouseEnabled(False, False)
        item.disableAutoRange()
        item.getAxis("left").enableAutoSIPrefix(False)
        item.getAxis("left").setStyle(tickLength=3, maxTickLevel=0)
        item.getAxis("left").setTickDensity(1.6)
        self._names_axis.enableAutoSIPrefix(False)
        self._names_axis.setStyle(tickLength=3, maxTickLevel=0)
        self._legend = pg.LegendItem(colCount=2, frame=False, verSpacing=0)
        self._legend.setParentItem(item)
        self._legend.anchor((1, 0), (1, 0), (0, -8))
        for bars, name in ((self.base_bars, "Base"), (self.mod_bars, "Mod")):
            item.addItem(bars)
            self._legend.addItem(bars, name)
        item.vb.sigResized.connect(self._fit)
        self.scene().sigMouseMoved.connect(self._hover)
        self.recolour()

    def _fit(self) -> None:
        self._names_axis.fit()
        if self.mod:
            self._set_frame(self.mod)

    def viewportEvent(self, event: QEvent) -> bool:
        # The scene has no tooltips of its own, and would take down the one that hovering put up.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def recolour(self) -> None:
        palette, muted = QApplication.palette(), theme.colour_of("muted")
        self._ink = ink = palette.color(QPalette.ColorRole.Text)
        self.setBackground(palette.color(QPalette.ColorRole.Base))
        self.base_bars.setOpts(brush=QBrush(muted, Qt.BrushStyle.BDiagPattern), pen=pg.mkPen(muted))
        self.mod_bars.setOpts(brush=QBrush(theme.colour_of(theme.CHANGED)), pen=pg.mkPen(None))
        self.base_bars.ink, self.mod_bars.ink = muted, ink
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(muted)
            self.getAxis(side).setTextPen(ink)
        for _, label in self._legend.items:
            label.setText(label.text, color=ink)
        if self.mod:
            self.show_charts(self.mod, self.base)

    def show_charts(self, mod: Chart, base: Chart | None) -> None:
        self.mod, self.base = mod, base
        self._points = list({**mod.points, **(base.points if base else {})})
        if mod.labels is None:
            self._points.sort()
        # Whole numbers stand at their own place along the axis; categories stand side by side.
        self._places = list(range(len(self._points))) if mod.labels is not None else self._points
        self._step = min((b - a for a, b in zip(self._places, self._places[1:], strict=False)), default=1)
        scale, heights = 100 if mod.unit == CHANCE else 1, [0.0]
        for bars, chart, side in ((self.base_bars, base, -1), (self.mod_bars, mod, 1)):
            figures = [chart.points.get(point) if chart else None for point in self._points]
            xs = [place + side * _BAR * self._step / 2 for place in self._places]
            heights += (ys := [float(figure or 0) * scale for figure in figures])
            bars.captions = [
                (x, y, show_figure(figure, mod.unit).removesuffix("%"))
                for x, y, figure in zip(xs, ys, figures, strict=True)
            ]
            bars.setOpts(x=xs or [0], height=ys or [0], width=_BAR * self._step)
        self._set_frame(mod)
        span = (min(self._places, default=0) - self._step / 2, max(self._places, default=0) + self._step / 2)
        # The axis stands still while it can, so that it is the bars that are seen to move.
        if not self._top * _EMPTIEST < max(heights) * _HEADROOM <= self._top:
            self._top = min(_ceiling(max(heights)), scale * _HEADROOM if mod.unit == CHANCE else math.inf)
        if (view := (span, (min(heights), self._top))) != self._range:
            self._range = view
            self.setRange(xRange=view[0], yRange=view[1], padding=0)
            self.scene().prepareForPaint()  # left to the paint, this would ask for a second one
        self.setAccessibleDescription("; ".join(map(self.describe, self._points)))

    def _name(self, point: Any) -> str:
        chart = self.mod if self.mod and point in self.mod.points else self.base
        return chart.name_of(point) if chart else ""

    def _set_frame(self, chart: Chart) -> None:
        ink, item = self._ink.name(), self.getPlotItem()
        if (title := (chart.label, ink, self.width())) != self._title:
            self._title = title
            (font := self.font()).setBold(True)
            room = int(self.width() - self._legend.width() - self.getAxis("left").width()) - 12
            text = html.escape(QFontMetrics(font).elidedText(chart.label, Qt.TextElideMode.ElideMiddle, room))
            item.setTitle(text, color=ink, bold=True, justify="left", size=f"{font.pointSizeF()}pt")
        if (axes := (chart.axis, chart.unit, ink, self._points)) != self._axes:
            self._axes, self._top = axes, 0.0
            self.setLabel(
                "left", html.escape("Chance, %" if chart.unit == CHANCE else chart.unit.capitalize()), color=ink
            )
            self.setLabel("bottom", html.escape(chart.axis), color=ink)
        if (names := list(map(self._name, self._points)) if chart.labels is not None else []) != self._names_axis.names:
            self._names_axis.set_names(names)

    def describe(self, point: Any) -> str:
        sides = [
            (name, chart) for name, chart in (("base", self.base), ("mod", self.mod)) if chart and point in chart.points
        ]
        return f"{self._name(point)}: " + ", ".join(
            f"{name} {with_unit(chart.points[point], chart.unit)}" for name, chart in sides
        )

    def _hover(self, position: QPointF) -> None:
        view = self.getPlotItem().vb
        if self._points and view.sceneBoundingRect().contains(position):
            x = view.mapSceneToView(position).x()
            _, point = min(zip(self._places, self._points, strict=True), key=lambda pair: abs(pair[0] - x))
            QToolTip.showText(QCursor.pos(), tip(self.describe(point)), self)

    def save(self, path: Path) -> None:
        """As CSV or SVG by the path's suffix, and otherwise as PNG."""
        files.write(path, {".csv": self._csv, ".svg": self._svg}.get(path.suffix.lower(), self._png)())

    def _csv(self) -> bytes:
        assert self.mod is not None
        text = io.StringIO()
        rows: list[list[object]] = [[self.mod.axis, f"Base ({self.mod.unit})", f"Mod ({self.mod.unit})"]]
        for point in self._points:
            name = self._name(point)
            figures = (plain_figure(chart.points.get(point)) if chart else None for chart in (self.base, self.mod))
            # A spreadsheet would run a name such as =1+1.
            rows.append([f"'{name}" if self.mod.labels and name.startswith(_FORMULA_STARTS) else name, *figures])
        csv.writer(text).writerows(rows)
        return text.getvalue().encode("utf-8-sig")

    def _svg(self) -> bytes:
        # pyqtgraph's own exporter fails with this Qt. Without the widget's resolution the axes come out mis-scaled.
        buffer, picture = QBuffer(), QSvgGenerator()
        picture.setOutputDevice(buffer)
        picture.setSize(self.size())
        picture.setViewBox(self.rect())
        picture.setResolution(self.logicalDpiX())
        self._draw_on(picture)
        return bytes(buffer.data().data())

    def _png(self) -> bytes:
        picture, buffer = QImage(self.size() * 2, QImage.Format.Format_RGB32), QBuffer()
        picture.setDevicePixelRatio(2)
        self._draw_on(picture)
        QImageWriter(buffer, b"png").write(picture)
        return bytes(buffer.data().data())

    def _draw_on(self, device: QImage | QSvgGenerator) -> None:
        with QPainter(device) as painter:
            painter.setFont(self.font())
            self.render(painter, QRectF(self.rect()), self.rect())
