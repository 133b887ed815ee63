"""Limited players on paper: the limit first, then its reason, the risk and what staff decided."""

from datetime import date

from pitchload_desktop.printing.page import BODY, Flow, height_of, name_height
from pitchload_desktop.printing.sheets import Block
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.advice import Rung
from pitchload_engine.domain.briefing import Briefing, Estimate, PlayerBriefing

_NAME_SHARE, _GAP = 0.29, 8
_NAME, _LEAD, _DETAIL = 12, 14, 10
_LONGEST_TEXT = 600


def player_block(name: str, under: str, lead: str, reason: str, detail: str, width: float) -> Block:
    """`under` goes below the name. The rest stand beside it, in falling sizes."""
    reason, detail = reason[:_LONGEST_TEXT], detail[:_LONGEST_TEXT]
    right_width = (width - _GAP) * (1 - _NAME_SHARE)
    texts = [(lead, _LEAD, PAPER.text), (reason, BODY, PAPER.text), (detail, _DETAIL, PAPER.muted)]
    texts = [text for text in texts if text[0]]
    height = 8 + sum(
        height_of(words, right_width, size, bold=size == _LEAD) + 3 for words, size, _ in texts
    )
    height = max(height, 8 + name_height(name, (width - _GAP) * _NAME_SHARE, _NAME) + 1.4 * _DETAIL)

    def paint(flow: Flow) -> None:
        flow.rule(width=0.4)
        left, right = flow.split(_NAME_SHARE, _GAP)
        left.take(5)
        left.name(name, _NAME)
        left.line(under, _DETAIL, PAPER.muted)
        right.take(5)
        for words, size, colour in texts:
            right.paragraph(words, size, colour, bold=size == _LEAD)
        flow.take(height)

    return height, paint


def _block(
    briefing: Briefing, day: date | None, listed: PlayerBriefing, estimate: Estimate, width: float
) -> Block:
    decision = briefing.decision(listed.player.id, day) if day else None
    what, reason, decided = wording.standing(estimate, decision)
    details = [decided if day else "", wording.risk(estimate), *listed.also_to_review]
    if estimate.rung is Rung.STAFF and listed.availability.note and day == briefing.day:
        reason += f" {listed.availability.note}"
    return player_block(
        listed.player.name,
        (listed.player.position or "").capitalize(),
        what,
        reason,
        " ".join(f"{detail}." for detail in details if detail),
        width,
    )


def limit_blocks(
    briefing: Briefing,
    day: date | None,
    limited: list[tuple[PlayerBriefing, Estimate]],
    width: float,
) -> list[Block]:
    """The tightest first. With no `day`, there is no session to have decided about."""
    ordered = sorted(limited, key=lambda pair: (pair[1].max_minutes is None, pair[1].max_minutes))
    return [_block(briefing, day, listed, estimate, width) for listed, estimate in ordered]
