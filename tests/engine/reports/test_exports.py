import csv
import io

import pandas as pd

from pitchload_engine.reports.exports import to_csv


def test_neither_a_heading_nor_a_cell_of_a_csv_is_a_formula():
    """A club's own measure is exported under the heading that its file gave it."""
    table = pd.DataFrame({"player": ["=Ada"], "-3 m/s² efforts": [-4]})
    assert list(csv.reader(io.StringIO(to_csv(table)))) == [
        ["player", "'-3 m/s² efforts"],
        ["'=Ada", "-4"],
    ]
