"""Six weeks of a morning form for the invented club, on which 10 is best."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np

from pitchload_engine.demo.invented_club import write_rows
from pitchload_engine.demo.invented_injuries import long_fit, read

_DAYS = 42
_HEADER = ("Date", "Player", "Fatigue", "Soreness", "Readiness", "Hours slept")
_HARDEST_LOAD = 800
"""Session RPE of a whole match, which costs about a point the next morning."""
_POOR_MORNING = (4, 3, 4, 6.0)


def write_wellness(folder: Path, today: date, injured: str, seed: int = 5) -> None:
    """This morning one fit player is tired and sore, and another has not answered."""
    random, rows = np.random.default_rng(seed), []
    loads = {
        (day, name): int(minutes) * int(rpe)
        for day, name, minutes, rpe in read(folder / "rpe.csv").itertuples(index=False)
    }
    fit = [name for name in long_fit(folder, today) if name != injured]
    sore, silent = fit[-1], fit[len(fit) // 2]
    for name in read(folder / "squad.csv")["Player"]:
        usual = random.uniform(7, 8.2)
        for days_ago in range(_DAYS):
            day = today - timedelta(days=days_ago)
            load = loads.get((str(day - timedelta(days=1)), name), 0)
            scores = usual - load / _HARDEST_LOAD + random.uniform(-0.8, 0.8, 3)
            answers = (*scores.round().astype(int).tolist(), round(random.uniform(14, 18)) / 2)
            if (day, name) != (today, silent):
                rows.append(
                    [day, name, *(_POOR_MORNING if (day, name) == (today, sore) else answers)]
                )
    write_rows(folder / "wellness.csv", _HEADER, rows)
