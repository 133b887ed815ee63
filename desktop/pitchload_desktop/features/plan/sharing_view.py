"""The swaps suggested for the coming matches, each accepted in a click."""

from functools import partial

from pitchload_desktop.features.plan import wording as words
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.parts import Part, Scroller, button, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.lookahead import Sharing
from pitchload_engine.domain.planning import Swap

_MOST_SHOWN = 40


class SharingView(Scroller):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace

    def show_sharing(self, sharing: Sharing) -> None:
        gain = label(words.gain(sharing), "muted", wrap=True)
        parts: list[Part] = [gain]
        if len(sharing.swaps) > 1:
            parts = [
                row(gain, button("Accept all", partial(self._accept, *sharing.swaps)), grow=gain)
            ]
        for swap in sharing.swaps[:_MOST_SHOWN]:
            told = label(
                f"{wording.weekday(swap.day)}: {words.gives(swap)}; {words.takes(swap)}", wrap=True
            )
            saved = label(f"{words.days_saved(swap.days_saved)} days", "muted")
            accept = button("Accept swap", partial(self._accept, swap), "link")
            parts.append(row(told, saved, accept, grow=told))
        self.show_parts(*parts, spacing=3)
        self.setEnabled(True)

    def _accept(self, *swaps: Swap) -> None:
        self.setEnabled(False)  # The others may no longer be the best, or possible.
        self._workspace.change(lambda club: club.edits.accept_swaps(swaps))
