"""How long work reports on itself."""

from collections.abc import Callable

# (steps done, steps in all, what is under way). It may raise Cancelled.
Progress = Callable[[int, int, str], None]


def silent(done: int, total: int, label: str) -> None:
    """The progress callback for callers that show none."""
