"""The window, the printed reports and the command line."""

import gc

VERSION = "0.1.0"

# A full collection stops every thread for a tenth of a second, so they are made rare.
gc.set_threshold(10_000, 10, 30)
