"""The invented club's injury log: who has long been fit, and each injury's diagnosis."""

from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from pitchload_engine.domain.diagnoses import DIAGNOSES

_FIT_FOR_DAYS, _SLIGHT_DAYS = 75, 6
# Body area -> the diagnosis of a slight injury, of a longer one, and of one from contact.
_DIAGNOSED = {
    "Hamstring": ("hamstring_overload", "hamstring", "dead_leg"),
    "Calf": ("calf_overload", "calf", "contusion"),
    "Groin": ("adductor_overload", "adductor", "adductor"),
    "Knee": ("patellar_tendinopathy", "knee_sprain", "mcl"),
    "Ankle": ("ankle_sprain", "ankle_sprain", "ankle_sprain"),
    "Lower back": ("overload", "muscle", "contusion"),
}


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def long_fit(folder: Path, today: date) -> list[str]:
    """The outfield players who have not been out lately, forwards first."""
    squad, injuries = read(folder / "squad.csv"), read(folder / "injuries.csv")
    since = str(today - timedelta(days=_FIT_FOR_DAYS))
    hurt = injuries["Player"][(injuries["Return date"] > since) | (injuries["Return date"] == "")]
    is_fit = (squad["Position"] != "Goalkeeper") & ~squad["Player"].isin(hurt)
    return squad["Player"][is_fit].tolist()[::-1]


def _diagnosis(area: str, mechanism: str, onset: str, back: str) -> str:
    slight, longer, contact = _DIAGNOSED[area]
    is_slight = back and (date.fromisoformat(back) - date.fromisoformat(onset)).days <= _SLIGHT_DAYS
    if mechanism == "Contact":
        return DIAGNOSES["contusion" if is_slight else contact].label
    return DIAGNOSES[slight if is_slight else longer].label


def write_diagnoses(folder: Path) -> None:
    injuries = read(folder / "injuries.csv")
    facts = injuries[["Body area", "Mechanism", "Injury date", "Return date"]]
    injuries["Diagnosis"] = [_diagnosis(*row) for row in facts.itertuples(index=False)]
    injuries.to_csv(folder / "injuries.csv", index=False)
