"""Asking for a passphrase, and choosing a new one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from pitchload_desktop.ui.parts import Part, button, column, label, row
from pitchload_engine.domain.settings import SHORTEST_PASSPHRASE

_WARNING = (
    "A passphrase keeps these medical records unreadable if the laptop is lost or stolen. "
    "It cannot be recovered: without it, no one "
    "can open the club or its backups. Write it down and keep it away from the laptop."
)


class PassphraseDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        then: Callable[[str | None], object],
        question: str | None = None,
        above: Sequence[Part] = (),
    ) -> None:
        """With no question it asks for a new passphrase, twice, and that may be declined."""
        super().__init__(parent)
        self.setWindowTitle("Passphrase")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(500)
        self._then, self._is_new, self._refusal = then, question is None, label(role="alert")
        self.boxes = [
            QLineEdit(placeholderText=hint)
            for hint in ("Passphrase", "The same again")[: 1 + self._is_new]
        ]
        for box in self.boxes:
            box.setEchoMode(QLineEdit.EchoMode.Password)
            box.setAccessibleName(box.placeholderText())
        go = button("Encrypt" if self._is_new else "Open", self._submit, "primary")
        go.setDefault(True)
        decline = [button("No passphrase", lambda: self._finish(None))] if self._is_new else []
        buttons = row(*decline, None, button("Cancel", self.reject), go)
        self.setLayout(
            column(
                *above,
                label(question or _WARNING, wrap=True),
                *self.boxes,
                self._refusal,
                buttons,
                margin=16,
            )
        )
        self.boxes[0].setFocus()

    def _submit(self) -> None:
        typed = self.boxes[0].text()
        if self._is_new and len(typed) < SHORTEST_PASSPHRASE:
            self._refusal.setText(
                f"Use at least {SHORTEST_PASSPHRASE} characters. Four unrelated words are good."
            )
        elif typed != self.boxes[-1].text():
            self._refusal.setText("The two are not the same.")
        else:
            self._finish(typed)

    def _finish(self, passphrase: str | None) -> None:
        self.accept()
        self._then(passphrase)
