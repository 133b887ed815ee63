"""Starts the app and uses it roughly: python rough_user.py CLUB SEED SECONDS.

Views, buttons, fields and menu actions are found in the live window, so nothing here names a page
or a module. Every view is visited once, and then again until the time is up. Each action is
printed before it is taken, and each fault on a line that starts with FAULT.
"""

import faulthandler
import random
import runpy
import sys
import time
from datetime import date, timedelta
from pathlib import Path

from PySide6 import QtWidgets as W
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QStandardItem
from PySide6.QtPrintSupport import QPrintPreviewDialog
from PySide6.QtTest import QTest
from shiboken6 import Shiboken

FIXTURES = Path(__file__).parents[1] / "fixtures"
ITEMS = (W.QTableWidgetItem, W.QListWidgetItem, W.QTreeWidgetItem, QStandardItem)
TEXTS = ("", "0", "6,5", "45", "-1", "1e9", "nan", "<b>Zoë & co", "=1+1", "3/4/2024", "31 Feb 2024")
KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_5)
HANG_S = 180


def say(*words):
    print(*words, flush=True)


def front():
    """The open menu or dialog that a person would have to deal with, if there is one."""
    app = W.QApplication
    dialogs = (
        one for one in app.topLevelWidgets() if isinstance(one, W.QDialog) and one.isVisible()
    )
    return app.activePopupWidget() or app.activeModalWidget() or next(dialogs, None)


def within_reach(top, kind):
    def is_covered(widget):
        seen = widget.visibleRegion().boundingRect()
        under = top.childAt(widget.mapTo(top, seen.center())) if seen.isValid() else widget
        return not (under is widget or widget.isAncestorOf(under))

    return [
        one
        for one in top.findChildren(kind)
        if one.isVisible() and one.isEnabled() and top.isAncestorOf(one) and not is_covered(one)
    ]


def leaves(actions):
    for action in actions:
        if action.isEnabled() and not action.isSeparator():
            menu = action.menu()
            yield from leaves(menu.actions()) if menu else [action]


def depth(widget):
    return 1 + depth(widget.parentWidget()) if widget else 0


def is_a_way_to_a_view(widget):
    return isinstance(widget, W.QPushButton) and widget.isCheckable()


class RoughUser(QObject):
    def __init__(self, seed, seconds):
        super().__init__()
        self.random, self.seconds = random.Random(seed), seconds
        self.window, self.is_first_tour, self.is_leaving = None, True, False
        self.end = 0.0
        self.script = self.use()
        W.QFileDialog.getSaveFileName = self.save_name
        W.QFileDialog.getOpenFileName = lambda *_: (self.some_file(), "")
        W.QFileDialog.getOpenFileNames = lambda *_: ([self.some_file()], "")
        W.QFileDialog.getExistingDirectory = lambda *_: ""
        QTimer.singleShot(0, self.step)

    def save_name(self, parent, title, suggested, kinds):
        return self.random.choice(["", *[str(Path(Path(suggested).name).resolve())] * 3]), kinds

    def some_file(self):
        saved = Path.cwd().glob("*.*")
        return str(self.random.choice(sorted([*FIXTURES.glob("*.csv"), *saved])))

    def eventFilter(self, watched, event):
        """Quit is a menu action like any other."""
        if event.type() == QEvent.Type.Close and not self.is_leaving:
            event.ignore()
            return True
        return False

    def step(self):
        """Actions run outside the script, so that it goes on while one of them is still open."""
        faulthandler.dump_traceback_later(HANG_S, exit=True)
        try:
            action = next(self.script)
        except BaseException as error:
            if not isinstance(error, StopIteration):
                say("FAULT in the script:", repr(error))
            self.is_leaving = True
            self.window.close()
            W.QApplication.exit()
            return
        QTimer.singleShot(1 if action else 20, self.step)
        if action:
            action()

    def settle(self, seconds=HANG_S):
        until = time.monotonic() + seconds
        yield
        while self.window.workspace.jobs.is_busy and time.monotonic() < until:
            yield

    def use(self):
        while self.window is None:
            yield
            found = W.QApplication.topLevelWidgets()
            self.window = next((one for one in found if isinstance(one, W.QMainWindow)), None)
        self.window.installEventFilter(self)
        yield from self.settle()
        yield from self.deal_with_dialogs()
        self.end, routes = time.monotonic() + self.seconds, []
        self.discover(routes)
        while self.has_time():
            for route in routes:
                yield from self.go(route)
                self.discover(routes)
                if self.has_time() and self.is_at(route):
                    say("VIEW", route[-1])
                    rounds = 3 if self.is_first_tour else self.random.randint(5, 30)
                    yield from self.stay(route, rounds)
            self.is_first_tour = False
            self.random.shuffle(routes)
        yield from self.settle()
        yield from self.deal_with_dialogs()
        say("DONE")

    def has_time(self):
        return self.is_first_tour or time.monotonic() < self.end

    def discover(self, routes):
        """A route is the buttons that were down when a new one came into sight, and then that."""
        ways, known = self.ways(), {route[-1] for route in routes}
        here = [text for text, way in ways.items() if way.isChecked()]
        routes += [[*here, text] for text in ways if text not in known]

    def is_at(self, route):
        return (way := self.ways().get(route[-1])) is not None and way.isChecked()

    def ways(self):
        """Outermost first."""
        buttons = sorted(self.window.findChildren(W.QPushButton), key=depth)
        return {one.text(): one for one in buttons if one.isVisible() and is_a_way_to_a_view(one)}

    def go(self, route):
        for text in route:
            ways = self.ways()
            if not self.is_at(route) and (way := ways.get(route[-1]) or ways.get(text)):
                yield way.click

    def stay(self, route, rounds):
        yield from self.settle(2 if self.is_first_tour else 10)
        for _ in range(rounds):
            if not self.has_time():
                break
            yield from self.deal_with_dialogs()
            yield from self.go(route)
            if self.random.random() < 0.7:
                yield from self.settle(self.random.choice([0.1, 0.5 if self.is_first_tour else 5]))
            yield from self.deal_with_dialogs()
            if self.random.random() < 0.3:
                yield self.menu_action(self.window.menuBar().actions())
            else:
                views = within_reach(self.window, W.QStackedWidget)[:1]
                yield self.poke(self.random.choice([self.window, *views * 3]))
            if self.random.random() < 0.15:
                say("cancel")
                yield self.window.workspace.jobs.cancel
            yield from self.settle(0.1)
            yield from self.deal_with_dialogs()
            say("redraw")
            workspace = self.window.workspace
            yield workspace.changed.emit if workspace.is_open else None
        stale = [
            one
            for one in Shiboken.getAllValidWrappers()
            if isinstance(one, ITEMS) and not Shiboken.createdByPython(one)
        ]
        if stale:
            say(f"FAULT: {len(stale)} items that Qt made have wrappers, which will outlive them")

    def deal_with_dialogs(self):
        patience = self.random.randint(0, 8)
        while top := front():
            patience -= 1
            say("in", type(top).__name__)
            if isinstance(top, W.QMessageBox):
                if top.detailedText():
                    say("FAULT:", top.detailedText())
                # A question guards a deletion, which could leave the first tour nothing to see.
                agrees = not self.is_first_tour and self.random.random() < 0.15
                yield self.press(top, W.QMessageBox.ButtonRole.AcceptRole) if agrees else top.close
            elif isinstance(top, W.QMenu) and patience > 0:
                yield self.menu_action(top.actions(), top.close)
            elif isinstance(top, QPrintPreviewDialog):
                yield top.close  # Its own buttons lead to real printers.
            elif patience > 0:
                yield self.poke(top)
            elif patience == 0 and (buttons := within_reach(top, W.QPushButton)):
                yield self.click(buttons[-1])  # Save, or Import.
            else:
                yield top.close
                if patience < -1:  # It is waiting for its work to stop.
                    yield from self.settle(0.5)

    def press(self, box, role):
        return next((one.click for one in box.buttons() if box.buttonRole(one) == role), box.close)

    def click(self, button):
        say("click", button.text())
        if isinstance(button, W.QPushButton) and button.menu():
            return self.menu_action(button.menu().actions())
        return button.click

    def menu_action(self, actions, then=lambda: None):
        found = list(leaves(actions))
        if self.is_first_tour:  # Making a second club would take most of a short run.
            found = [one for one in found if "demo" not in one.text()]
        if not found:
            return then
        action = self.random.choice(found)
        say("menu", action.text())
        return lambda: (action.trigger(), then())

    def poke(self, top):
        """One action on one control, with each kind of control given a fair turn."""
        kinds = [
            (W.QAbstractButton, self.click),
            (W.QAbstractButton, self.click),
            (W.QComboBox, self.choose),
            (W.QLineEdit, self.type_into),
            (W.QAbstractScrollArea, self.point_at),
        ]
        self.random.shuffle(kinds)
        for kind, act in kinds:
            found = [one for one in within_reach(top, kind) if not is_a_way_to_a_view(one)]
            if found:
                return act(self.random.choice(found))
        return None

    def choose(self, box):
        if not box.count():
            return None
        index = self.random.randrange(box.count())
        say("choose", box.itemText(index))
        return lambda: (box.setCurrentIndex(index), box.activated.emit(index))

    def type_into(self, field):
        day = date.today() + timedelta(self.random.choice([-900, -200, -30, -3, -1, 0, 2, 40]))
        text = self.random.choice([self.random.choice(TEXTS), f"{day:%d %b %Y}"])
        say("type", repr(text))

        def type_it():
            field.setFocus()
            field.selectAll()
            field.insert(text)
            QTest.keyClick(field, Qt.Key.Key_Return)

        return type_it

    def point_at(self, area):
        port, left = area.viewport(), Qt.MouseButton.LeftButton
        at = QPoint(*(self.random.randint(1, max(side, 1)) for side in port.size().toTuple()))
        key = self.random.choice(KEYS)
        ways = {
            "click": lambda: QTest.mouseClick(port, left, pos=at),
            "open": lambda: (ways["click"](), QTest.mouseDClick(port, left, pos=at)),
            "key": lambda: QTest.keyClick(area, key),
            "hover": lambda: W.QApplication.sendEvent(
                port, QHelpEvent(QEvent.Type.ToolTip, at, port.mapToGlobal(at))
            ),
        }
        if area.actions():
            ways["menu"] = lambda: self.menu_action(area.actions())()
        way = self.random.choice(list(ways))
        say(way, type(area).__name__, at.toTuple())
        return ways[way]


if __name__ == "__main__":
    faulthandler.enable()
    club, seed, seconds = sys.argv[1:]
    app = W.QApplication([])
    user = RoughUser(int(seed), float(seconds))
    sys.argv[1:] = ["--club", club]
    runpy.run_module("pitchload_desktop", run_name="__main__")
