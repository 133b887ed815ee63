"""The physio's guide, from the app's own files."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

import pitchload_resources
from pitchload_desktop import VERSION
from pitchload_desktop.ui.parts import column


class GuideDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Pitchload {VERSION}: guide")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextBrowser()
        self.text.document().setDocumentMargin(18)
        self.text.setSource(QUrl.fromLocalFile(pitchload_resources.ROOT / "guide" / "README.md"))
        cursor, spaced = QTextCursor(self.text.document()), QTextBlockFormat()
        spaced.setBottomMargin(8)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spaced)
        self.setLayout(column(self.text))
        self.resize(980, max(parent.height() - 60, 400))
