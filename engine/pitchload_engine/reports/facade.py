"""`club.reports`: the read-only values that the pages, the PDFs and the command line share."""

from datetime import date
from pathlib import Path

import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.briefing import HISTORY_DAYS, Briefing, Request
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical import register
from pitchload_engine.medical.facade import Medical
from pitchload_engine.medical.screening import Screening
from pitchload_engine.medical.screening_tables import results_table
from pitchload_engine.movement.facade import Traces
from pitchload_engine.movement.profiles import trace_profiles
from pitchload_engine.movement.spike_study import movement_report
from pitchload_engine.records.data import ClubData
from pitchload_engine.reports import history_tables, tables
from pitchload_engine.reports.briefings import Briefings
from pitchload_engine.reports.narrowing import in_choice, narrowed
from pitchload_engine.reports.plans import Plans
from pitchload_engine.reports.player_export import export_player, naming_only
from pitchload_engine.risk.facade import Risk


class Reports(Struct, frozen=True):
    data: ClubData
    briefings: Briefings
    risk: Risk
    plan: Plans
    medical: Medical
    movement: Traces

    def facts(self, request: Request | None = None, days: int = HISTORY_DAYS) -> Briefing:
        """The briefing without its estimates, and marked `is_updating`. It cannot be printed."""
        request = request or Request()
        ensemble = self.risk.ensemble(request.day)
        whole = self.briefings.facts(ensemble, request, days)
        return narrowed(whole, ensemble.assessor.grid, request.team)

    def briefing(
        self, request: Request | None = None, days: int = HISTORY_DAYS, progress: Progress = silent
    ) -> Briefing:
        request = request or Request()
        ensemble = self.risk.ensemble(request.day)
        facts = self.briefings.facts(ensemble, request, days)
        whole = self.briefings.estimated(facts, ensemble, request, progress)
        return narrowed(whole, ensemble.assessor.grid, request.team)

    def for_report(
        self, briefing: Briefing, report: str, player_id: int | None, progress: Progress = silent
    ) -> Briefing:
        """The briefing, with anything further that this report prints."""
        briefing.check_is_whole()
        if report == "coach":  # Minutes may have been typed on Plan since the briefing was made.
            day, teams = briefing.day, self.data.records().teams
            fixtures = teams.fixtures(teams.leading(briefing.team, day))
            match = next((fixtures[listed] for listed in sorted(fixtures) if listed >= day), None)
            return replace(briefing, plan=self.plan.typed(day, briefing.team), next_match=match)
        if report == "decisions":
            return self.plan.with_lookahead(briefing, progress)
        if report == "audit":
            return replace(
                briefing, audit=briefing.audit or self.medical.audit(briefing.day, briefing.team)
            )
        if report == "movement":
            made = movement_report(
                self.movement.analysis(), briefing.day, player_id, progress, briefing.team
            )
            return replace(briefing, movement=made)
        return briefing

    def table(
        self,
        name: str,
        player_id: int | None = None,
        progress: Progress = silent,
        team: str | None = None,
    ) -> pd.DataFrame:
        """With a team or a group, the rows of the days on which a player was in it."""
        table = self._table(name, player_id, progress)
        return table.loc[in_choice(table, self.data.records(), team)] if team else table

    def _table(self, name: str, player_id: int | None, progress: Progress) -> pd.DataFrame:
        if name in history_tables.TABLES:
            with self.data.reading() as view:
                return history_tables.TABLES[name](view)
        records = self.data.records()
        is_for_all = player_id not in records.players
        if name == "tests":
            return results_table(Screening(self.data).results(), None if is_for_all else player_id)
        if name == "movement":
            movement = self.movement.analysis()
            table = movement.table(trace_profiles(movement, date.max, progress), progress)
            return table.loc[[is_for_all or e.player_id == player_id for e in movement.entries()]]
        records = records if is_for_all else naming_only(records, player_id)
        if name == "illnesses":
            table = register.illnesses(records)
        elif name == "decisions":
            table = tables.decisions(records, self.plan.decisions())
        else:
            table = tables.TABLES[name](records)
        return table if is_for_all else table[table["player"] != ""]

    def export_player(self, player_id: int, path: Path) -> None:
        worked_out = {
            name: self.table(name, player_id)
            for name in (*tables.TABLES, "illnesses", "decisions", "tests")
        }
        export_player(self.data, player_id, worked_out, path)
