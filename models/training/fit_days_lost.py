"""Write the quantiles of an injury's length that a club starts from.

python models/training/fit_days_lost.py DATA/days_lost.csv
"""

import json
import sys

import numpy as np
import pandas as pd

from pitchload_models.priors import SHIPPED

# Kept: muscle, tendon, ligament and joint complaints. Left out: illness, blows and fractures.
KEPT = (
    "hamstring|knee|ankle|musc|groin|calf|thigh|foot|back|hip|ligament|adductor|achilles|menisc|"
    "tendon|strain|sprain|lumba|pubic|cartilage|leg injury|disc"
)
LEFT_OUT = "bruis|contusion|broken|fracture|dead leg|knock|surgery|disloc|cyst"
QUANTILES = 100


def main() -> None:
    absences = pd.read_csv(sys.argv[1])
    names = absences["injury"].str.lower()
    days = absences["days"][
        names.str.contains(KEPT) & ~names.str.contains(LEFT_OUT) & (absences["days"] > 0)
    ]
    card = {
        "quantiles": np.quantile(days, (np.arange(QUANTILES) + 0.5) / QUANTILES).round().tolist(),
        "spells": len(days),
        "data": "Premier League men's absences from Transfermarkt, kept by keyword where the "
        "complaint is usually without contact. The media miss short spells, so these run long.",
        "script": "models/training/fit_days_lost.py",
    }
    (SHIPPED / "days_lost.json").write_text(json.dumps(card) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
