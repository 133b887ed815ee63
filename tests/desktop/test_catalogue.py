import subprocess
import sys
from pkgutil import resolve_name

import pytest

from pitchload_desktop.features.reports.catalogue import REPORTS


@pytest.mark.parametrize("name", REPORTS)
def test_every_report_has_a_layout_and_a_place_in_the_menu(name):
    report = REPORTS[name]
    assert callable(resolve_name(f"pitchload_desktop.features.{report.layout}"))
    assert report.for_squad or report.for_player


def test_the_grammar_loads_no_large_library_and_changes_no_setting():
    code = """
import gc, os, sys
before = gc.get_threshold(), dict(os.environ)
from pitchload_desktop.cli.grammar import build_parser
build_parser()
assert before == (gc.get_threshold(), dict(os.environ))
assert not {"PySide6", "pandas"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
