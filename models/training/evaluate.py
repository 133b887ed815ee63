"""Replay seasons with a prior that has not seen them: the figures of docs/accuracy.md.

python models/training/evaluate.py DATA/football 2021 --seasons 2
python models/training/evaluate.py DATA/nba 2017
"""

import argparse
import io
import os
import shutil
import tempfile
from contextlib import redirect_stderr
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from fit_hazard_prior import fit_folder, write

from pitchload_desktop.cli import grammar
from pitchload_engine.domain.model_names import MODELS
from pitchload_models import evaluation
from pitchload_models.evaluation import Ranking
from pitchload_models.priors import OWN_FILE


def pitchload(*arguments: object) -> None:
    with redirect_stderr(io.StringIO()) as told:
        if grammar.main(list(map(str, arguments))):
            raise SystemExit(told.getvalue())


def replays(
    files: Path, club: Path, sport: str, period: list[str], prior: Path, models: list[str]
) -> dict[str, pd.DataFrame]:
    pitchload("set", "sport", sport, "--club", club)
    pitchload("import", files, "--club", club)
    found, out = {}, club / "replay.csv"
    for model in models:
        chosen = "--from", period[0], "--to", period[1], "--model", model, "--models", prior
        pitchload("replay", *chosen, "--club", club, "--out", out)
        found[model] = pd.read_csv(out).dropna(subset=["probability", "injured"])
    return found


def scores(replay: pd.DataFrame) -> tuple[float, float, float, float]:
    """AUC, the share of injuries in the riskiest tenth, the injuries expected and those seen."""
    ranking = Ranking(replay["probability"].to_numpy(), replay["injured"].to_numpy() > 0)
    injuries = float(replay["injured"].sum())
    return (
        ranking.auc(np.ones(len(replay))),
        ranking.caught(len(replay) / 10) / max(injuries, 1),
        replay["probability"].sum(),
        injuries,
    )


def limits(replay: pd.DataFrame, sessions: pd.DataFrame) -> str:
    """How many appearances the advice limited, and their injuries against the others'."""
    played = replay.merge(sessions[["player", "date", "minutes"]], on=["player", "date"])
    is_limited = played["advice"] != "play"
    per_minute, each = (
        played["injured"][is_limited].sum()
        / exposure[is_limited].sum()
        / (played["injured"][~is_limited].sum() / exposure[~is_limited].sum())
        for exposure in (played["minutes"].to_numpy(), np.ones(len(played)))
    )
    return (
        f"{is_limited.mean():.1%} limited, to a median of {played['max_minutes'].median():.0f} "
        f"minutes, with {per_minute:.2f} times the injuries per minute and {each:.2f} each"
    )


def write_team(data: Path, team: str, folder: Path) -> None:
    folder.mkdir()
    sheets = {
        name: pd.read_csv(data / f"{name}.csv", dtype=str)
        for name in ("sessions", "injuries", "players")
    }
    members = sheets["sessions"].loc[sheets["sessions"]["team"] == team, "player"]
    for name, sheet in sheets.items():
        own = sheet["team"] == team if "team" in sheet else sheet["player"].isin(members)
        sheet[own].to_csv(folder / f"{name}.csv", index=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("year", type=int, help="the year in which the first season began")
    parser.add_argument("--seasons", type=int, default=1)
    parser.add_argument("--models", nargs="+", default=list(MODELS))
    parser.add_argument("--prior", type=Path, help="a file to use as it is, as a baseline")
    arguments = parser.parse_args()
    data, year = arguments.data, arguments.year
    period = [f"{year}-08-01", f"{year + arguments.seasons}-07-31"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["PITCHLOAD_HOME"] = scratch
        prior = fit_folder(data, None, date.fromisoformat(period[0]))
        write(prior, folder / OWN_FILE)
        if arguments.prior:
            shutil.copy(arguments.prior, folder / OWN_FILE)
        given = prior["fitted_sport"], period, folder, arguments.models
        league = replays(data, folder / "league", *given)
        for model, replay in league.items():
            auc, caught, expected, seen = scores(replay)
            ranking = Ranking(replay["probability"].to_numpy(), replay["injured"].to_numpy() > 0)
            interval = evaluation.with_intervals(
                {"auc": ranking.auc}, pd.factorize(replay["player"])[0]
            )["auc"]
            print(
                f"League {model}: AUC {auc:.3f} ({interval.low:.3f}-{interval.high:.3f}), caught "
                f"{caught:.1%}, expected {expected:.0f} of {seen:.0f}",
                flush=True,
            )
        sessions, by_team = pd.read_csv(data / "sessions.csv"), []
        for team in sessions.loc[sessions["date"].between(period[0], period[1]), "team"].unique():
            write_team(data, team, folder / team)
            by_team.append(replays(folder / team, folder / f"{team} club", *given))
        for model in arguments.models:
            each = np.array(
                [scores(team[model]) for team in by_team if team[model]["injured"].any()]
            )
            auc, caught = np.average(each[:, :2], axis=0, weights=each[:, 3])
            print(
                f"One club {model}: AUC {auc:.3f}, caught {caught:.1%}, expected "
                f"{each[:, 2].sum():.0f} of {each[:, 3].sum():.0f}"
            )
        if "headline" in arguments.models:
            clubs = pd.concat([team["headline"] for team in by_team])
            print(f"League: {limits(league['headline'], sessions)}")
            print(f"One club: {limits(clubs, sessions)}")


if __name__ == "__main__":
    main()
