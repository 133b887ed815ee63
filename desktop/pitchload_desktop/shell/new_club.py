"""All that a new club is asked: its name, sport and sex, who is typing, and a passphrase."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from pitchload_desktop import places
from pitchload_desktop.features.backups.passphrase import PassphraseDialog
from pitchload_desktop.ui.parts import choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.settings import SPORTS, Settings


class NewClubDialog(PassphraseDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, then: Callable[[], object]) -> None:
        """`then` runs once the answers are in the workspace, and not after Cancel."""
        name, author = (
            QLineEdit(placeholderText="Printed on reports"),
            QLineEdit(workspace.club.author),
        )
        sport = choice(
            {key: key.replace("-", " ").capitalize() for key in SPORTS}, Settings().sport
        )
        sex = choice({"male": "Men", "female": "Women"}, Settings().sex)
        rows = QFormLayout()
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for title, editor in {
            "Club name": name,
            "Sport": sport,
            "Squad": sex,
            "Your name": author,
        }.items():
            rows.addRow(title, editor)
        note = (
            "The sport and squad set the match length, injury rates and speed zones. "
            "Club settings changes them later. Your name goes on your notes and changes."
        )
        above = label("Your club", "title"), rows, label(note, "small", wrap=True)
        super().__init__(parent, self._start, above=(*above, label("Passphrase", "heading")))
        self.name, self.sport, self.sex, self.author = name, sport, sex, author
        self._workspace, self._go_on = workspace, then
        self.setWindowTitle("A new club")
        name.setFocus()

    def _start(self, passphrase: str | None) -> None:
        workspace, club, go_on = self._workspace, self._workspace.club, self._go_on
        club.backups.set_passphrase(passphrase)
        club.author = " ".join(self.author.text().split()) or club.author
        places.remember_author(club.author)
        answers = {
            "name": " ".join(self.name.text().split()) or None,
            "sport": self.sport.currentData(),
            "sex": self.sex.currentData(),
        }
        # With the defaults kept, the club's folder is still made only by its first record.
        changed = {key: text for key, text in answers.items() if text != getattr(Settings(), key)}
        if not changed:
            go_on()
            return

        def after_the_refresh(saved: object) -> None:
            workspace.jobs.run("Saving", lambda progress: None, lambda _: go_on())

        workspace.change(lambda club: club.edits.set(changed), after_the_refresh)
