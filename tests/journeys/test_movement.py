import csv
import io
from datetime import date

from pypdf import PdfReader

from pitchload_desktop.cli import grammar


def test_the_real_traces_run_through_the_window_and_the_command_line(
    shared, user, load, capsys, tmp_path
):
    traces = shared / "traces"
    for number, file in enumerate(
        [
            *sorted(traces.glob("positions_only/*")),
            *sorted(traces.glob("*.csv")),
            traces / "watches/test.tcx",
        ]
    ):
        load(file, player=f"Runner {number}", date=date(2024, 1, 5))
    user.drop(traces / "optical_half_11_players.csv.gz", traces / "gpsports")
    user.click("Import")
    user.click("Movement")
    user.click("▸ Details: profiles and the spike model")
    page, seen = user.window.pages["Movement"], ""
    for day in range(page.day.count()):
        user.choose(page.day, page.day.itemText(day))
        for player in range(page.player.count()):
            user.choose(page.player, page.player.itemText(player))
            seen += user.sees
    for words in (
        "The unit was dead",
        "It holds 10 seconds",
        "hardest 5 minutes",
        "Group 2: ",
        "A spike becomes likely after",
        "Frailty",
    ):
        assert words in seen

    assert grammar.main(["export", "movement"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert ",".join(rows[0]).startswith(
        "player,date,distance_m,in_play_pct,mu_low,sigma_low,w_low,mu_high,sigma_high,w_high,spikes,cluster,"
    )
    half = [row for row in rows if row["date"] == "2024-03-02"]
    assert (len(rows), len(half)) == (20, 11)
    assert all(row["cluster"] and float(row["mu_low"]) < float(row["mu_high"]) for row in half)
    assert grammar.main(["report", "movement", "--out", str(tmp_path / "movement.pdf")]) == 0
    assert not any(one.images for one in PdfReader(tmp_path / "movement.pdf").pages)


def test_zones_and_periods_are_set_from_the_page(user, load, club):
    load(
        "Seconds,Speed (m/s)\n" + "".join(f"{n},{n % 7}\n" for n in range(900)),
        player="Ada",
        date=date(2025, 3, 13),
    )
    user.window.workspace.refresh()
    user.wait()
    user.click("Movement")
    user.click("Speed zones…")
    user.front.limits[2].setValue(30)
    user.click("Save")
    assert "four rising speeds" in user.sees
    user.front.limits[2].setValue(18)
    user.click("Save")
    assert club.settings().zones_on(date(2025, 3, 13))[2] == 18
    user.click("Leave periods out…")
    name, _, end = user.front.periods[0]
    name.setText("Warm-up")
    end.setValue(13)
    user.click("Save")
    assert "It holds 119 seconds" in user.sees
