"""How soon a change shows in the engine, and what a club's history adds to `pitchload risk`.

python tests/benchmarks/changes.py CLUB FILES RAW WEEK

WEEK is a week's export that the club lacks. FILES holds the exports before it, and RAW its traces.
"""

import csv
import io
import resource
import shutil
import statistics
import sys
import tempfile
import time
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path

from measuring import PITCHLOAD, measure, show

ROUNDS, PASSES = 5, 3


def day_files(week, folder):
    header, *rows = csv.reader(io.StringIO(week.read_text()))
    for text, of_day in groupby(rows, key=lambda row: row[0]):
        day = datetime.strptime(text, "%d/%m/%Y").date()
        path = folder / f"{day}.csv"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *of_day])
        yield path, day


def last_month(files, raw, morning, folder):
    """The same club's files, as if it had begun four weeks before that morning."""
    first = str(morning - timedelta(weeks=4))
    yield files / "squad.csv"
    yield from sorted((files / "gps").iterdir())[-4:]
    yield from (path for path in raw.glob("*/*") if first <= path.name < str(morning))
    for name, place in (("rpe.csv", 0), ("fixtures.csv", 0), ("injuries.csv", 1)):
        if (files / name).exists():
            header, *rows = (files / name).read_text().splitlines()
            if kept := [row for row in rows if row.split(",")[place] >= first]:
                (folder / name).write_text("\n".join([header, *kept]))
                yield folder / name


def time_risk(club, files, raw, week, folder):
    young, days = folder / "young", list(day_files(week, folder))
    month = last_month(files, raw, days[0][1], folder)
    measure(*PITCHLOAD, "import", *month, "--moved", "add", "--club", young)
    runs = {club: [], young: []}
    for target in runs:
        measure(*PITCHLOAD, "risk", "--date", days[0][1], "--club", target)
    for _ in range(PASSES):
        copies = {club: folder / "old copy", young: folder / "young copy"}
        for target, copy in copies.items():
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(target, copy)
        for path, day in days:
            morning = day + timedelta(days=1)
            for target, copy in copies.items():
                measure(*PITCHLOAD, "import", path, "--club", copy)
                runs[target].append(measure(*PITCHLOAD, "risk", "--date", morning, "--club", copy))
    for clock in ("seconds", "cpu_seconds"):
        old, new = (statistics.median(getattr(run, clock) for run in t) for t in runs.values())
        show(
            f"risk after a day's import, {clock}: this club; a month old",
            f"{old:.2f}; {new:.2f}; {old / new:.2f} times",
        )
    show("its peak memory", f"{statistics.median(run.megabytes for run in runs[club]):.0f} MB")


def time_changes(folder):
    from pitchload_engine.club import Club
    from pitchload_engine.domain.briefing import Request
    from pitchload_engine.domain.entries import Status
    from pitchload_engine.domain.injuries import Injury

    club = Club(folder)
    briefing, sessions = club.reports.briefing(), club.records().sessions
    fit = [listed.player.id for listed in briefing.players if listed.status == "available"]
    day, edits = briefing.day, club.edits
    # A young club has no last season, so its first day stands in.
    long_ago = max((day - timedelta(days=300)).toordinal(), sessions["day"].min())
    old = sessions.loc[sessions["day"] <= long_ago, "records"]
    changes = {
        "a status": lambda n: edits.set_status(Status(fit[n], "modified", day)),
        "an injury": lambda n: edits.save_injury(Injury(fit[-1 - n], day)),
        "renaming the club": lambda n: edits.set({"name": f"Club {n}"}),
        "renaming a player": lambda n: edits.save_player(fit[n], f"Zed {n}", *details(n)),
        "adding a player": lambda n: edits.save_player(None, f"Newcomer {n}"),
        "correcting last season": lambda n: edits.correct_session(old.iloc[-1 - n], minutes=20),
    }

    def details(number):
        player = club.records().players[fit[number]]
        return player.born or "", player.position or ""

    def stages(change, number):
        started = time.process_time()
        change(number)
        ends = [time.process_time()]
        ensemble = club.risk.ensemble()
        facts = club.briefings.facts(ensemble, Request())
        ends.append(time.process_time())
        club.briefings.estimated(facts, ensemble, Request())
        return [1000 * (end - started) for end in (*ends, time.process_time())]

    for name, change in changes.items():
        rounds = [stages(change, number) for number in range(ROUNDS)]
        medians = (f"{statistics.median(stage):.0f}" for stage in zip(*rounds, strict=True))
        show(f"{name}, CPU ms until: saved; facts; estimates", "; ".join(medians))
    show("their peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main(club, files, raw, week):
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(club, Path(scratch) / "club"))
        time_risk(copy, files, raw, week, Path(scratch))
        time_changes(Path(scratch) / "old copy")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
