"""`club.medical`: injury cases and the audit."""

from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from pitchload_engine.domain.audit import Audit
from pitchload_engine.domain.cases import Case, CaseEvents
from pitchload_engine.medical import audits, cases
from pitchload_engine.records.cases import case_events
from pitchload_engine.records.data import ClubData
from pitchload_engine.workload.measures import Workload


def _with_stage(case: Case, events: CaseEvents) -> Case:
    place = events.stage_on(case.day)
    if events.programme is None or place is None:
        return case
    return replace(case, stage=events.programme.stages[place].name)


@dataclass(frozen=True)
class Medical:
    data: ClubData

    def audit(self, day: date | None = None) -> Audit:
        return audits.audit(Workload.on(self.data.records(), day))

    def open_cases(self, day: date | None = None) -> list[Case]:
        """Oldest first, with any injury of that very day."""
        records = self.data.records()
        day = day or records.default_day
        found = cases.cases_on(records, cases.open_injuries(records, day), day)
        with self.data.reading() as view:
            return [_with_stage(case, case_events(view, case.injury)) for case in found]

    def cases_table(self, day: date | None = None) -> pd.DataFrame:
        """Those open that morning. An injury of today's is listed as soon as it is entered."""
        found, today = self.open_cases(day), self.data.today()
        return cases.table([c for c in found if c.injury.injury_date < c.day or c.day == today])
