"""Errors that are meant for the user. Anything else that escapes is a bug."""


class PitchloadError(Exception):
    """Its message gives the cause and the remedy in plain words."""


class FileProblem(PitchloadError):
    def __init__(self, file: str, cause: str, remedy: str, row: int | None = None) -> None:
        where = file if row is None else f"{file}, row {row}"
        super().__init__(f"{where}: {cause}. {remedy}.")


class FieldError(PitchloadError):
    """A typed value was refused; `field` lets a form show the message beside it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class PassphraseNeeded(PitchloadError):
    """None was given, or the wrong one."""


class Damaged(PitchloadError):
    """The club's files cannot be trusted. A backup is the way on."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
