"""`club.plan`: the coming week as it is planned, and the decisions that were logged."""

from dataclasses import dataclass
from datetime import date, timedelta

from pitchload_engine.domain.briefing import Decision, Request
from pitchload_engine.domain.planning import PLANNED_DAYS, Plan, PlannedDay, PlannedMinutes
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.records.data import ClubData
from pitchload_engine.reports.planner import Planner, make_planner
from pitchload_engine.risk.facade import Risk


@dataclass(frozen=True)
class Plans:
    data: ClubData
    risk: Risk

    def planner(self, request: Request | None = None, progress: Progress = silent) -> Planner:
        """For the seven days from the request's."""
        request = request or Request()
        first = request.day or self.data.records().default_day
        ensemble = self.risk.ensemble(first + timedelta(days=PLANNED_DAYS - 1))
        return make_planner(ensemble, request, progress)

    def typed(self, first: date) -> Plan:
        with self.data.reading() as view:
            days, minutes = view.of(PlannedDay), view.of(PlannedMinutes)
        latest = {(one.player_id, one.day): one.minutes for one in minutes if one.day >= first}
        return Plan(
            {one.day: one.session_type for one in days if one.day >= first},
            {cell: planned for cell, planned in latest.items() if planned is not None},
        )

    def decisions(self) -> list[Decision]:
        """Newest first."""
        return sorted(self.data.of(Decision), key=lambda decision: decision.day)[::-1]
