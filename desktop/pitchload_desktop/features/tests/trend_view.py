"""One result in words, above its trend."""

from datetime import date

from PySide6.QtWidgets import QWidget

from pitchload_desktop.features.tests import charts, wording
from pitchload_desktop.ui import theme
from pitchload_desktop.ui.parts import column, label
from pitchload_desktop.ui.plot import ChartView
from pitchload_engine.domain.screening import Comparison, Results
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical import screening

_SHOWN_BEFORE_INJURY = 4


class TrendView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._who, self._words = label(role="heading", wrap=True), label(wrap=True)
        self.chart = ChartView()
        self.setLayout(column(self._who, self._words, self.chart, grow=self.chart))

    def show_result(
        self,
        results: Results,
        found: Comparison,
        squad: list[Comparison],
        day: date,
        before: date | None = None,
    ) -> list[Comparison]:
        """Returns the results drawn. `before` is an injury's date: the chart starts shortly before
        it, and no later result enters the baseline.
        """
        history = screening.history(results, found.measure, found.player_id, day, before)
        if before:
            lead_up = [past for past in history if past.day < before][-_SHOWN_BEFORE_INJURY:]
            history = lead_up + [past for past in history if past.day >= before]
        self._who.setText(f"{results.names[found.player_id]}, {day_text(found.day)}")
        self._words.setText(wording.explanation(found, squad))
        absences, colours = results.absences.get(found.player_id, []), theme.current()
        trend = charts.trend(history, absences, wording.squad_median(squad), colours)
        self.chart.show_chart(trend, colours)
        return history
