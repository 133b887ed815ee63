"""The models that a replay can score: each name on the command line, with its label."""

MODELS = {
    "headline": "Pitchload's estimate",
    "hazard": "The hazard model alone",
    "xgbse": "XGBSE alone",
    "frequency": "The frequency net alone",
    "graph": "The graph net alone",
    "acwr": "ACWR alone",
}
