"""Factors to the units that Pitchload stores: metres, metres per second and minutes."""

METRES = {"m": 1.0, "km": 1000.0, "yd": 0.9144, "mi": 1609.344}
KMH_PER_MPS = 3.6
METRES_PER_SECOND = {"m/s": 1.0, "km/h": 1 / KMH_PER_MPS, "mph": 0.44704}
MINUTES = {"ms": 1 / 60000, "s": 1 / 60, "min": 1.0, "h": 60.0}

# A little above the fastest that anyone has run.
FASTEST_HUMAN_MPS = 12.5
