"""Telling a screen reader what has changed where the focus is not."""

from PySide6.QtWidgets import QApplication, QWidget


def announce(widget: QWidget, text: str, *, urgent: bool = False) -> None:
    # Before a window is shown there is nobody to tell, and the start is spared these classes.
    if text and (widget.isVisible() or any(w.isVisible() for w in QApplication.topLevelWindows())):
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        event = QAccessibleAnnouncementEvent(widget, text)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)
