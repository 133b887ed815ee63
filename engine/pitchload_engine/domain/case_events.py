"""What is added to an injury's case file.

Notes, attachments and the steps of rehab are events. Each is one entry in the log under the
injury's own record number, and none is ever changed. So they outlive the injury's import, and go
with the injury to whichever player it belongs to.
"""

from datetime import date

from msgspec import Struct

LARGEST_ATTACHMENT_MB = 25
LONGEST_NOTE = 10_000


class Note(Struct, frozen=True, kw_only=True):
    key: str
    """Shared by a note and its amendments."""
    day: date
    by: str
    text: str


class Attachment(Struct, frozen=True, kw_only=True):
    digest: str
    """The SHA-256 under which its contents are stored."""
    day: date
    name: str
    size_bytes: int


class Detachment(Struct, frozen=True):
    digest: str
