"""A reader with no statistics meets none until they ask for Details."""

import re
from datetime import timedelta

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QAbstractButton, QComboBox, QTableView

from helpers import TODAY
from pitchload_desktop.features.reports.catalogue import REPORTS, Asked
from pitchload_desktop.features.reports.output import save_pdf
from pitchload_desktop.shell.window import PAGE_NAMES
from pitchload_engine.domain.briefing import Request
from pitchload_engine.domain.progress import silent

JARGON = re.compile(
    r"frailty|challenger|silhouette|TSFM|rest pays|neural|\bnets\b|swings in load|adjusted rand"
    r"|principal component|XGBSE|hazard|\bAUC\b|\bAIC\b|brier",
    re.IGNORECASE,
)


def shown(user, kind):
    return [widget for widget in user.window.findChildren(kind) if widget.isVisible()]


def everything_seen(user):
    texts = [user.sees, *(button.text() for button in shown(user, QAbstractButton))]
    texts += [box.currentText() for box in shown(user, QComboBox)]
    for table in shown(user, QTableView):
        model = table.model()
        for column in range(model.columnCount()):
            texts.append(model.headerData(column, table.horizontalHeader().orientation()))
            texts += [model.index(row, column).data() for row in range(min(model.rowCount(), 40))]
    return "\n".join(map(str, texts))


def offered_to_print(user):
    menu = user.window.top_bar.print_button.menu()
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions() if not action.isSeparator()]


def test_statistics_wait_behind_details_and_print_offers_what_is_in_view(user, demo_club):
    # The slow fits are made and stored here, so that no wait below rests on the machine's speed.
    demo_club.reports.for_report(demo_club.reports.briefing(), "movement", None)
    demo_club.risk.replay(TODAY - timedelta(days=365))
    user.window.open_club(demo_club.folder)
    user.wait()
    behind_details, first_to_print = "", {}
    for name in PAGE_NAMES:
        user.window.show_page(name)
        user.wait()
        assert JARGON.findall(everything_seen(user)) == [], name
        first_to_print[name] = offered_to_print(user)[0]
        assert len(offered_to_print(user)) <= 8
        for button in shown(user, QAbstractButton):
            if button.text().startswith("▸ Details"):
                user.click(button.text())
                behind_details += everything_seen(user)
    for kept in ("Frailty", "silhouette", "TSFM-SDV", "XGBSE", "AUC", "Odds of injury"):
        assert kept in behind_details
    assert [first_to_print[name] for name in ("Squad", "Load", "Player", "Movement")] == [
        "Squad sheet…",
        "Load report…",
        "Player report…",
        "Movement report…",
    ]


@pytest.mark.parametrize("name", REPORTS)
def test_no_report_has_statistics_on_its_front_page(qapp, demo_club, tmp_path, name):
    briefing = demo_club.reports.briefing()
    players = [p for p in briefing.players if (p.absence if name == "case" else p.is_limited)]
    player_id = players[0].player.id if REPORTS[name].for_player else None
    if prepare := REPORTS[name].prepare:
        content = prepare(demo_club, Asked(Request(), player_id), silent)
    else:
        content = demo_club.reports.for_report(briefing, name, player_id)
    save_pdf(content, name, player_id, tmp_path / "report.pdf")
    front = " ".join(PdfReader(tmp_path / "report.pdf").pages[0].extract_text().split())
    assert "Demo Town FC" in front
    assert JARGON.findall(front) == []
