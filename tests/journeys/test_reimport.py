"""Answering an import's doubts, in the review and on the command line."""

import re

from PySide6.QtWidgets import QPushButton

from helpers import csv_of, day
from pitchload_desktop.cli import grammar

HEADER = "Player,Date,Minutes,Distance"
MORNING = csv_of(HEADER, [(name, day(0), 60, 5000) for name in ("Ada", "Bea", "Cy")])
LATER = MORNING.replace("5000", "4300")


def test_the_review_shows_each_pair_and_takes_one_answer_or_all(user, load):
    load(MORNING)
    user.drop(load.write(LATER))
    assert all(text in user.sees for text in ("3 questions", "60 min, 5,000 m", "60 min, 4,300 m"))
    assert not user.front.import_button.isEnabled()
    for text, place in (("Correct the stored one", 1), ("Keep both", 0)):  # Ada's; then the rest.
        buttons = [b for b in user.front.findChildren(QPushButton) if b.isVisible()]
        [one for one in buttons if one.text() == text][place].click()
        user.wait()
    user.click("Import")
    assert load.column("distance_m") == [4300, 5000, 4300, 5000, 4300]


def test_the_command_line_prints_each_pair_and_takes_one_answer_or_all(load, club, capsys):
    load(MORNING)
    command = ["import", str(load.write(LATER)), "--club", str(club.folder)]
    assert grammar.main(command) == 2
    printed = capsys.readouterr().err
    assert "in file: Ada, 3 Mar 2025 (row 2): 60 min, 4,300 m" in printed
    one = ["--answer", re.findall(r"--answer (\w+=replace)", printed)[0]]
    assert grammar.main(command + one) == 2
    assert grammar.main([*command, "--answer", "mistyped=add", "--same-day", "replace"]) == 2
    assert load.column("distance_m") == [5000] * 3
    assert grammar.main([*command, *one, "--same-day", "add"]) == 0
    assert load.column("distance_m") == [4300, 5000, 4300, 5000, 4300]
