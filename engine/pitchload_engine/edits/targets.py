"""Typing the template of targets."""

from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.targets import CODES, TARGETED, Target
from pitchload_engine.records.view import View


def save(view: View, targets: list[Target]) -> list[Draft]:
    for target in targets:
        if target.code not in CODES or target.measure not in TARGETED:
            raise FieldError("targets", f"There is no target for {target.code}, {target.measure}.")
        measure = METRICS[target.measure]
        if not 0 <= (target.amount or 0) <= measure.highest:
            raise FieldError(
                "targets",
                f"{target.code}, {measure.label.lower()}: give 0 to {measure.highest:,.0f}.",
            )
    return [added(target) for target in targets]
