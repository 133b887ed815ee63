"""The season audit on one page."""

from PySide6.QtCore import QSizeF

from pitchload_desktop.features.injuries import audit_wording
from pitchload_desktop.features.injuries.charts import matrix
from pitchload_desktop.printing.page import Flow, Page
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.briefing import Briefing


def pages(briefing: Briefing, player_id: int | None, room: QSizeF) -> list[Page]:
    audit = briefing.audit
    assert audit

    def paint(flow: Flow) -> None:
        flow.take(8)
        flow.paragraph(f"{audit_wording.summary(audit.this)} {audit_wording.comparison(audit)}")
        if audit.this.covered is None:
            return
        flow.heading("Incidence, burden and availability")
        headers, rows = audit_wording.rates(audit)
        flow.table(headers, [60, 0, -55, -60, -130, -70, -150, -80], rows)
        left, right = flow.split(0.64)
        left.heading("By body area")
        headers, rows = audit_wording.areas(audit.this)
        left.table(headers, [0, -50, -120, -80, -60], rows)
        right.heading("By severity")
        headers, rows = audit_wording.severities(audit)
        right.table(headers, [0, *[-55] * (len(headers) - 1)], rows)
        flow.y = max(left.y, right.y)
        if chart := matrix(audit.this, PAPER):
            flow.chart(chart, min(flow.bottom - flow.y, 340))

    return [Page("Season audit", audit.this.name, paint, audit_wording.METHOD)]
