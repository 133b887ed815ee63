import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel

from pitchload_desktop import places
from pitchload_desktop.shell.window import Window


class User:
    """Drives the window as a person would: by what is written on it."""

    def __init__(self, qtbot, folder):
        places.remember_author("Sam Physio")
        self.qtbot, self.window = qtbot, Window()
        qtbot.addWidget(self.window)
        self.window.show()
        self.window.open_club(folder)
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.window.workspace.jobs.is_busy, timeout=120_000)
        self.qtbot.wait(5)

    @property
    def front(self):
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return dialogs[-1] if dialogs else self.window

    @property
    def sees(self):
        return "\n".join(one.text() for one in self.front.findChildren(QLabel) if one.isVisible())

    def can_see(self, widget):
        under = self.window.childAt(widget.mapTo(self.window, widget.rect().center()))
        return under is widget or widget.isAncestorOf(under)

    def click(self, text):
        (button,) = (
            b
            for b in self.front.findChildren(QAbstractButton)
            if b.isVisible() and b.text().replace("&", "") == text
        )
        assert button.isEnabled()
        button.click()
        self.wait()

    def pick(self, text):
        """From the menus."""
        (action,) = (found for found in self.window.findChildren(QAction) if found.text() == text)
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def choose(self, box, text):
        box.setCurrentIndex(index := box.findText(text))
        assert index >= 0
        box.activated.emit(index)
        self.wait()

    def drop(self, *paths, declines_passphrase=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self.window.dropEvent(
            QDropEvent(
                QPointF(300, 300),
                Qt.DropAction.CopyAction,
                data,
                Qt.MouseButton.LeftButton,
                Qt.KeyboardModifier.NoModifier,
            )
        )
        self.wait()
        if declines_passphrase and "cannot be recovered" in self.sees:
            self.click("No passphrase")


@pytest.fixture(autouse=True)
def _earlier_windows_are_gone(qapp):
    """With no event loop they would pile up, and each new window restyles them all."""
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(qtbot, club):
    return User(qtbot, club.folder)
