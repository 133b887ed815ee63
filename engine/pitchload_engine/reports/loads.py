"""`club.loads`: the load report and the week's targets. No model is fitted or run for them."""

from datetime import date, timedelta

from msgspec import Struct

from pitchload_engine.domain.load_report import LoadReport, Period, TargetWeek
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.targets import WEEK_DAYS, Target, monday_of
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.plans import read_plan
from pitchload_engine.reports.load_report import load_report
from pitchload_engine.reports.target_week import target_week
from pitchload_engine.workload.dailies import dailies
from pitchload_engine.workload.grid import build_grid
from pitchload_engine.workload.match_demands import MatchDemands
from pitchload_engine.workload.targets import Targets

_MARGIN = timedelta(weeks=4)
"""The grid runs this far beyond what is needed, so that stepping through weeks can reuse it."""


class Loads(Struct):
    data: ClubData
    _kept: Targets | None = None

    def _targets(self, records: Records, first: date, last: date) -> Targets:
        """On a grid that holds these days and every session up to the latest."""
        kept = self._kept
        if (
            kept is not None
            and kept.grid.records is records
            and kept.grid.column(monday_of(first)) >= 0
            and kept.grid.column(Period.week_of(last).last) < kept.grid.shape[1]
        ):
            demands = kept.demands
        else:
            start = date.fromordinal(
                records.sessions["day"].to_numpy().min(initial=first.toordinal())
            )
            end = Period.week_of(max(last, records.default_day)).last + _MARGIN
            grid = build_grid(records, end, (end - monday_of(start) + _MARGIN).days + 1)
            demands = MatchDemands(grid, dailies(grid))
        with self.data.reading() as view:
            typed, plan = view.of(Target), read_plan(view, records.teams, date.min)
        if kept and kept.demands is demands and (kept.typed, kept.plan) == (typed, plan):
            return kept
        self._kept = found = Targets(demands.grid, demands.dailies, demands, typed, plan)
        return found

    def prepare(self, progress: Progress) -> None:
        """Works out every week's targets, newest first, so that no report waits for them."""
        records = self.data.records()
        targets = self._targets(records, records.default_day, records.default_day)
        mondays = range(targets.grid.column(monday_of(records.default_day)), -1, -WEEK_DAYS)
        for done, monday in enumerate(mondays):
            progress(done, len(mondays), "Setting the targets")
            targets.between(monday, monday)

    def report(self, period: Period, team: str | None = None) -> LoadReport:
        records = self.data.records()
        days = records.sessions["day"]
        asked = days[days.between(period.first.toordinal(), period.last.toordinal())].to_numpy()
        last = date.fromordinal(asked.max(initial=records.default_day.toordinal()))
        return load_report(self._targets(records, records.default_day, last), period, team)

    def latest(self, as_of: date | None = None, team: str | None = None) -> LoadReport:
        """Of the last day with a session, up to `as_of`."""
        day = as_of or self.data.records().default_day
        report = self.report(Period(day, day), team)
        if report.groups or report.earlier is None:
            return report
        return self.report(Period(report.earlier, report.earlier), team)

    def between(
        self, first: date | None, last: date | None, as_of: date | None, team: str | None = None
    ) -> LoadReport:
        """A missing end is open. With neither, it is the latest session up to `as_of`."""
        if first is None and last is None:
            return self.latest(as_of, team)
        report = self.report(Period(first or FIRST_DAY, last or LAST_DAY), team)
        return report if last else self.report(report.covered, team)

    def week(
        self, day: date | None = None, team: str | None = None, as_of: date | None = None
    ) -> TargetWeek:
        """The week that holds `day`, with the data up to `as_of`, or else up to `day`."""
        records = self.data.records()
        day = day or records.default_day
        period = Period.week_of(day)
        targets = self._targets(records, period.first, period.last)
        return target_week(targets, period, as_of or day, team)
