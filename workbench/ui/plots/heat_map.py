"""A matrix of chances as coloured cells. A click or Enter opens a cell."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.core.results import CHANCE, show_figure
from workbench.core.views.matchups import Matrix, Pair
from workbench.ui import theme
from workbench.ui.widgets import tip

_SLANT = math.radians(55)
_LONGEST_NAME = 15
_SMALLEST_SPREAD = 0.05
_MOVES = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}
_ELIDED = Qt.TextElideMode.ElideRight


def _mixed(one: QColor, other: QColor, share: float) -> QColor:
    parts = ("red", "green", "blue")
    return QColor(*(round(getattr(one, part)() * (1 - share) + getattr(other, part)() * share) for part in parts))


class HeatMap(QWidget):
    """Blue favours the attacker and orange the defender. A fight that the mod has moved is underlined."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Heat map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.mod = self.base = self.shown = Matrix({}, {}, {})
        self._difference = False
        self._cursor = (0, 0)
        self._frame: tuple[object, QPixmap] = (None, QPixmap())
        self._small = QFont(self.font())
        self._small.setPointSizeF(self.font().pointSizeF() * 0.85)

    def show_matrices(self, mod: Matrix, base: Matrix, *, difference: bool) -> None:
        self.mod, self.base, self._difference = mod, base, difference
        self.shown = mod.minus(base) if difference else mod
        self.update()

    def _name_room(self, labels: Sequence[str]) -> int:
        metrics = QFontMetrics(self._small)
        return min(
            max(map(metrics.horizontalAdvance, labels), default=0) + 2, _LONGEST_NAME * metrics.averageCharWidth()
        )

    def _grid(self) -> QRectF:
        line = self.fontMetrics().height()
        left = self._name_room([*self.shown.attackers.values()]) + line + 6
        room = self._name_room([*self.shown.defenders.values()])
        top, right = room * math.sin(_SLANT) + line + 4, room * math.cos(_SLANT) - 6
        width, height = self.width() - left - right, self.height() - top - line - 6
        return QRectF(
            left,
            top,
            min(width, 4 * line * len(self.shown.defenders)),
            min(height, 2.5 * line * len(self.shown.attackers)),
        )

    def _steps(self, grid: QRectF) -> tuple[float, float]:
        return grid.width() / max(len(self.shown.defenders), 1), grid.height() / max(len(self.shown.attackers), 1)

    def cell_rect(self, pair: Pair) -> QRectF:
        grid = self._grid()
        (width, height), column = self._steps(grid), list(self.shown.defenders).index(pair[1])
        return QRectF(
            grid.left() + column * width, grid.top() + list(self.shown.attackers).index(pair[0]) * height, width, height
        )

    def _pair(self, row: int, column: int) -> Pair | None:
        attackers, defenders = list(self.shown.attackers), list(self.shown.defenders)
        return (
            (attackers[row], defenders[column]) if 0 <= row < len(attackers) and 0 <= column < len(defenders) else None
        )

    def _place_at(self, position: QPointF) -> tuple[int, int]:
        grid = self._grid()
        width, height = self._steps(grid)
        return math.floor((position.y() - grid.top()) / (height or 1)), math.floor(
            (position.x() - grid.left()) / (width or 1)
        )

    def describe(self, pair: Pair | None) -> str:
        if pair is None or pair not in self.mod.figures:
            return ""
        now, was = self.mod.figures[pair], self.base.figures.get(pair)
        before = "" if now == was else f" (was {show_figure(was, CHANCE) or 'impossible'})"
        return (
            f"{self.mod.attackers[pair[0]]} attacking {self.mod.defenders[pair[1]]}: {show_figure(now, CHANCE)}{before}"
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        # Slanted text is slow to draw, and the names seldom change.
        if (state := (self.size(), self.shown[:2], self._difference, theme.colours())) != self._frame[0]:
            self._frame = state, QPixmap(self.size() * self.devicePixelRatio())
            self._frame[1].setDevicePixelRatio(self.devicePixelRatio())
            with QPainter(self._frame[1]) as painter:
                self._draw_frame(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._frame[1])
            self._draw_cells(painter)
            if self.hasFocus() and (pair := self._pair(*self._cursor)):
                painter.setPen(QPen(self.palette().color(QPalette.ColorRole.Text), 2))
                painter.drawRect(self.cell_rect(pair))

    def draw(self, painter: QPainter) -> None:
        self._draw_frame(painter)
        self._draw_cells(painter)

    def _draw_frame(self, painter: QPainter) -> None:
        grid, metrics, line = self._grid(), QFontMetrics(self._small), self.fontMetrics().height()
        width, height = self._steps(grid)
        painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.Base))
        painter.setFont(self._small)
        painter.setPen(self.palette().color(QPalette.ColorRole.Text))
        room = self._name_room([*self.shown.attackers.values()])
        for row, label in enumerate(self.shown.attackers.values()):
            box = QRectF(0, grid.top() + row * height, grid.left() - 4, height)
            painter.drawText(
                box,
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip,
                metrics.elidedText(label, _ELIDED, room),
            )
        room = self._name_room([*self.shown.defenders.values()])
        for column, label in enumerate(self.shown.defenders.values()):
            painter.save()
            painter.translate(grid.left() + (column + 0.5) * width + 2, grid.top() - 3)
            painter.rotate(-math.degrees(_SLANT))
            painter.drawText(QPointF(), metrics.elidedText(label, _ELIDED, room))
            painter.restore()
        painter.setPen(theme.colour_of("muted"))
        painter.drawText(QRectF(grid.left(), 0, grid.width(), line), Qt.AlignmentFlag.AlignCenter, "Defender")
        key = (
            "Points gained (blue) or lost (orange) by the attacker"
            if self._difference
            else "The attacker's chance, %: blue above 50, orange below"
        )
        painter.drawText(QRectF(0, grid.bottom() + 2, self.width(), line), Qt.AlignmentFlag.AlignCenter, key)
        painter.save()
        painter.rotate(-90)
        painter.drawText(QRectF(-grid.bottom(), 0, grid.height(), line), Qt.AlignmentFlag.AlignCenter, "Attacker")
        painter.restore()

    def _draw_cells(self, painter: QPainter) -> None:
        grid, shown, ink = self._grid(), self.shown, self.palette().color(QPalette.ColorRole.Text)
        (width, height), even = self._steps(grid), theme.colour_of("read_only_fill")
        middle = 0 if self._difference else 0.5
        spread = max(_SMALLEST_SPREAD, *map(abs, shown.figures.values()), 0) if self._difference else 0.5
        shades = [
            _mixed(even, theme.colour_of("for_attacker" if step > 0 else "for_defender"), abs(step) / 10)
            for step in range(-10, 11)
        ]
        rows, columns = (
            {key: number for number, key in enumerate(side)} for side in (shown.attackers, shown.defenders)
        )
        metrics = QFontMetrics(self._small)
        legible = width >= metrics.horizontalAdvance("00") and height >= metrics.ascent() - 1
        narrow, font = width < metrics.horizontalAdvance("+00 "), QFont(self._small)
        font.setStretch(min(100, int(100 * (width - 1) / metrics.horizontalAdvance("-00"))))
        painter.setFont(font)
        painter.setPen(ink)
        for pair, figure in shown.figures.items():
            cell = QRectF(
                grid.left() + columns[pair[1]] * width, grid.top() + rows[pair[0]] * height, width - 1, height - 1
            )
            painter.fillRect(cell, shades[10 + max(min(round(10 * (figure - middle) / spread), 10), -10)])
            if legible and (figure or not self._difference):
                text = f"{figure * 100:+.0f}" if self._difference else f"{figure * 100:.0f}"
                text = text.removeprefix("+") if narrow else text
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
            if not self._difference and figure != self.base.figures.get(pair):
                painter.fillRect(QRectF(cell.left(), cell.bottom() - 2, cell.width(), 2), ink)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            return True  # moving the pointer has shown it already
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        text = self.describe(self._pair(*self._place_at(event.position())))
        self.setCursor(Qt.CursorShape.PointingHandCursor if text else Qt.CursorShape.ArrowCursor)
        QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open(self._place_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := _MOVES.get(Qt.Key(event.key()))) is not None:
            if pair := self._pair(*(place := (self._cursor[0] + move[0], self._cursor[1] + move[1]))):
                self._cursor = place
                self.setAccessibleDescription(self.describe(pair))
                QToolTip.showText(
                    self.mapToGlobal(self.cell_rect(pair).bottomRight().toPoint()), tip(self.describe(pair)), self
                )
                self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self._cursor)
        else:
            super().keyPressEvent(event)

    def _open(self, place: tuple[int, int]) -> None:
        if (pair := self._pair(*place)) in self.mod.figures:
            self._cursor = place
            QToolTip.hideText()
            self.chosen.emit(pair)

    def table(self) -> Iterator[Sequence[object]]:
        yield "Attacker", *self.shown.defenders.values()
        for attacker, label in self.shown.attackers.items():
            yield label, *(self.shown.figures.get((attacker, defender)) for defender in self.shown.defenders)
