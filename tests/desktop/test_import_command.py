"""Every question of an import can be answered with the flag that it names."""

import re
import shlex

import pytest

from pitchload_desktop.cli import grammar

ASKING = {
    "--column": "Player,Date,Minutes,Distance,Total Distance\nAda,2025-03-13,60,4800,5600\n",
    "--type": "Player,Date,Minutes,Type\nAda,2025-03-13,90,Kilpailu\n",
    "--confirm": "Player,Date,Minutes,Distance (m),m/min\nAda,2025-03-13,60,9600,80\n",
    "--unusual": "Player,Date,Distance (m)\nAda,2025-03-13,9.4\nBea,2025-03-13,8000\n"
    "Cy,2025-03-13,9000\n",
    "--speed-unit": "Player,Date,Minutes,Max speed\nAda,2025-03-13,60,11.2\n",
}
# The column that each question is about, once the first answer on offer is given.
ANSWERED = {
    "--column": ("distance_m", [4800]),
    "--type": ("session_type", ["match"]),
    "--confirm": ("distance_m", [9600]),
    "--unusual": ("distance_m", [9.4, 8000, 9000]),
    "--speed-unit": ("max_speed_mps", [11.2]),
}


@pytest.fixture
def run(capsys, club, load):
    def run(text, *flags, code=0):
        arguments = ["import", str(load.write(text)), *flags, "--club", str(club.folder)]
        assert grammar.main(arguments) == code
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize("flag", ASKING)
def test_the_first_answer_that_a_question_offers_settles_it(run, load, flag):
    offered = re.search(r"Answer with (.+?)(?: or --.*)?\.$", run(ASKING[flag], code=2), re.M)[1]
    name, value = shlex.split(offered)
    assert name == flag
    run(ASKING[flag], name, value.partition("|")[0])
    column, values = ANSWERED[flag]
    assert load.column(column) == values


def test_a_dry_run_lists_every_column_even_while_it_asks(run, club):
    text = "Player,Date,Minutes,Boots\nAda,03/04/2025,60,blue\n"
    told = run(text, "--dry-run", code=2)
    assert re.search(r"Minutes +read as Minutes +60\n +Boots +not read +blue", told)
    assert "Not found in it: high-speed running" in run(text, "--dry-run", "--date-order", "dmy")
    assert not club.exists


def test_skip_bad_names_every_row_that_it_leaves_out(run, load):
    text = "Player,Date,Minutes\nAda,2025-03-13,60\nBea,soon,50\nCleo,,40\n"
    assert "To go on with the other rows, add --skip-bad" in run(text, code=2)
    assert re.findall(r"Left out row (\d)", run(text, "--skip-bad")) == ["3", "4"]
    assert load.column("player") == ["Ada"]


def test_a_measure_is_kept_by_its_header_and_a_mistyped_header_is_refused(run, load):
    text = "Player,Date,Minutes,Jumps\nAda,2025-03-13,60,31\n"
    assert "no column called 'Jump'" in run(text, "--measure", "Jump", code=2)
    run(text, "--measure", "jumps")
    assert load.column("Jumps") == [31]


def test_a_pattern_that_no_shell_has_expanded_finds_its_files(load, club, tmp_path):
    for name, player in (("a.csv", "Ada"), ("b.csv", "Bea"), ("c.txt", "Cleo")):
        load.write(f"Player,Date,Minutes\n{player},2025-03-13,60\n", f"week [1]/{name}")
    load.write(b"\x00 open in Excel", "week [1]/~$a.csv")
    command = ["import", "--club", str(club.folder)]
    assert grammar.main([*command, str(tmp_path / "week [1]" / "*.xlsx")]) == 2
    assert grammar.main([*command, str(tmp_path / "week [1]" / "*.csv")]) == 0
    assert load.column("player") == ["Ada", "Bea"]
