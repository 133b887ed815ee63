"""Records the xgbse package's survival curves. Run it where xgbse 0.3.3 is installed:

python tests/references/xgbse_values.py
"""

import json
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_suffix(".json")
BOOSTER = {
    "objective": "survival:aft", "aft_loss_distribution": "normal", "base_score": 1000,
    "aft_loss_distribution_scale": 1.5, "tree_method": "hist", "max_bin": 64, "max_depth": 2,
    "learning_rate": 0.2, "min_child_weight": 5.0,
}  # fmt: skip


def sessions():
    """Uninjured sessions end on the edges of bins, where the package drops none of them."""
    chance = np.random.RandomState(5)
    features = chance.randint(0, 20, (4000, 5)).astype(float)
    planned = chance.choice([30.0, 60, 90, 120, 150], len(features))
    until_injury = 1 + chance.exponential(
        np.exp(7.5 - 0.12 * features[:, 0] - 0.8 * (features[:, 1] > 14))
    )
    features[chance.rand(*features.shape) < 0.05] = np.nan
    return features, np.minimum(planned, until_injury), until_injury < planned


if __name__ == "__main__":
    import pandas as pd
    from xgbse import XGBSEDebiasedBCE
    from xgbse.converters import convert_to_structured

    features, minutes, injured = sessions()
    model = XGBSEDebiasedBCE(BOOSTER, {"C": 0.01, "tol": 1e-9, "max_iter": 5000})
    outcomes = convert_to_structured(pd.Series(minutes), pd.Series(injured))
    model.fit(pd.DataFrame(features), outcomes, np.arange(30, 151, 30), num_boost_round=25)
    RECORDED.write_text(
        json.dumps(model.predict(pd.DataFrame(features[:30])).round(6).to_numpy().tolist()) + "\n"
    )
