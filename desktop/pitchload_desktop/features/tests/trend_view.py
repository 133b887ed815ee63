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
    ) -> None:
        """`before` is the date of an injury, after which no result enters the baseline."""
        history = screening.history(results, found.measure, found.player_id, day, before)
        self._who.setText(f"{results.names[found.player_id]}, {day_text(found.day)}")
        self._words.setText(wording.explanation(found, squad))
        absences, colours = results.absences.get(found.player_id, []), theme.current()
        trend = charts.trend(history, absences, wording.squad_median(squad), colours)
        self.chart.show_chart(trend, colours)
