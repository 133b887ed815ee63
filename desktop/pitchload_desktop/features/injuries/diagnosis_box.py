"""A diagnosis: free text, with the listed ones offered after a few letters."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QLineEdit

from pitchload_engine.domain.diagnoses import search

_FEWEST_LETTERS = 2


class DiagnosisBox(QLineEdit):
    def __init__(self, text: str | None) -> None:
        super().__init__(text or "")
        self.setPlaceholderText("Type a few letters, such as ham or acl")
        self._offered = QStringListModel(self)
        completer = QCompleter(self._offered, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(completer)
        self.textEdited.connect(self._offer)

    def _offer(self, typed: str) -> None:
        found = search(typed) if len(typed.strip()) >= _FEWEST_LETTERS else []
        self._offered.setStringList([diagnosis.label for diagnosis in found])
