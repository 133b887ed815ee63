"""The whole product without a window, behind `club.Club`."""

import os

# Before numpy loads. These matrices are small, and a pool of threads only fights xgboost's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
