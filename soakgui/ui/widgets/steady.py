"""Room for widgets that often change. In a layout, each change would lay the whole window out."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

_MEASURING = (QEvent.Type.Polish, QEvent.Type.LayoutRequest)


class SteadyStrip(QWidget):
    """For a widget that takes any width, and seldom changes its height."""

    def __init__(self, held: QWidget) -> None:
        super().__init__()
        self._held = held
        held.setParent(self)

    def event(self, event: QEvent) -> bool:
        if (kind := event.type()) in _MEASURING:
            self.setFixedHeight(self._held.sizeHint().height())
        elif kind == QEvent.Type.Resize:
            self._held.resize(self.size())
        return super().event(event)


class SteadyLabel(QWidget):
    """For a wrapped label, which gets more height when its text needs it."""

    def __init__(self, label: QLabel, least_height: int) -> None:
        super().__init__()
        self._label, self._least = label, least_height
        label.setParent(self)
        # The panels underneath then need no repaint.
        label.setAutoFillBackground(True)
        self.setFixedHeight(least_height)

    def show_text(self, text: str) -> None:
        self._label.setText(text)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(max(self._least, self._label.heightForWidth(self.width())))
        self._label.resize(self.size())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
