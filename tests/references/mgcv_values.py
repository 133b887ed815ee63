"""Records mgcv's fit of the frailty model without time scaling. It needs R with mgcv:

python tests/references/mgcv_values.py
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from pitchload_models import frailty

RECORDED = Path(__file__).with_suffix(".json")
R = """
suppressMessages(library(mgcv)); given <- commandArgs(TRUE)
d <- read.csv(given[1]); d$cluster <- factor(d$cluster)
knots <- list(s = as.numeric(given[-(1:2)]))
model <- event ~ s(s, bs = "ps", k = 12, m = c(2, 2)) + a + b + s(cluster, bs = "re") + offset(o)
seconds <- system.time(fit <- suppressWarnings(
  if (given[2] == "bam") bam(model, poisson, d, knots = knots, discrete = TRUE)
  else gam(model, poisson, d, knots = knots, method = "REML")))[["elapsed"]]
kept <- grep("^[ab]$|cluster", names(coef(fit)))
cat(seconds, sum(fit$edf), logLik(fit), coef(fit)[kept], sqrt(diag(vcov(fit)))[kept])
"""


def simulated(rows, scaling=(0.0, 0.0), frailties=(-0.4, 0.0, 0.1, 0.3), seed=8):
    """One-second intervals from the model itself, with a baseline that rises and falls."""
    chance = np.random.RandomState(seed)
    minutes, clusters = chance.uniform(2, 90, rows), chance.randint(0, len(frailties), rows)
    covariates = np.column_stack(
        [chance.gamma(6, 0.17, rows), chance.exponential(2, rows) * (chance.rand(rows) < 0.2)]
    )
    scaled = np.log(minutes) + (covariates - covariates.mean(axis=0)) @ scaling
    log_hazard = (
        -1.2 + 0.8 * np.sin(2.2 * scaled) + covariates @ [0.7, 0.12] + np.array(frailties)[clusters]
    )
    return frailty.Intervals(
        minutes, covariates, clusters, chance.rand(rows) < np.exp(log_hazard) / 60, 1 / 60
    )


def in_r(data, function):
    step = (data.knots[1] - data.knots[0]) / (frailty.BASIS - 3)
    knots = data.knots[0] + step * np.arange(-3, frailty.BASIS + 1)
    table = {"event": data.events.astype(int), "s": data.log_minutes, "cluster": data.clusters}
    table |= {"a": data.covariates[:, 0], "b": data.covariates[:, 1], "o": np.log(1 / 60)}
    with tempfile.TemporaryDirectory() as folder:
        pd.DataFrame(table).to_csv(Path(folder, "d.csv"), index=False)
        Path(folder, "fit.R").write_text(R)
        command = ["Rscript", "fit.R", "d.csv", function, *map(str, knots)]
        seconds, freedom, log_likelihood, *rest = map(
            float, subprocess.check_output(command, cwd=folder).split()
        )
    half = len(rest) // 2
    return seconds, {
        "freedom": freedom,
        "log_likelihood": log_likelihood,
        "weights": rest[:half],
        "errors": rest[half:],
    }


if __name__ == "__main__":
    RECORDED.write_text(json.dumps(in_r(simulated(60_000), "gam")[1]) + "\n")
