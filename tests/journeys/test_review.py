"""Answering an import's questions in the review."""

from PySide6.QtWidgets import QMenu

RIVALS = """
    Player,Date,Type,Minutes,Distance,Total Distance,Jumps,Boots
    Ada,2025-03-15,Kilpailu,90,9800,12400,31,blue
    Bea,2025-03-15,Kilpailu,45,5100,7300,12,red
"""


def listed(user):
    return {column.label: column.read_as for column in user.front.mapper.columns}


def test_a_column_and_a_word_are_asked_about_and_a_measure_is_kept(user, load):
    user.drop(load.write(RIVALS))
    user.click("Distance (9800, 5100)")
    assert "What kind of session is 'Kilpailu'" in user.sees
    user.click("Match")
    assert "Not found in it: high-speed running, wellness." in user.sees
    assert (listed(user)["Distance"], listed(user)["Jumps"]) == ("Distance", "Not read")
    user.front.mapper.cellClicked.emit(list(listed(user)).index("Jumps"), 1)
    menu = user.front.mapper.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    user.wait()
    assert listed(user)["Jumps"] == "The club's own measure"
    user.click("Import")
    assert (load.column("distance_m"), load.column("Jumps")) == ([9800, 5100], [31, 12])
    assert load.column("session_type") == ["match", "match"]


def test_bad_rows_are_listed_and_the_rest_goes_ahead(user, load):
    user.drop(load.write("Player,Date,Minutes\nAda,2025-03-13,60\nBea,soon,50\nCleo,,40\n"))
    assert "Row 3: 'soon' is not a date" in user.sees
    assert "Row 4: this row has no date" in user.sees
    user.click("Go on without 2 rows")
    user.click("Import")
    assert load.column("player") == ["Ada"]


def test_the_names_are_shown_in_each_encoding(user, load):
    user.drop(load.write("Player,Date,Minutes\nJiří Řeřicha,2025-03-13,60\n".encode("cp1250")))
    (question,) = user.front.plan.files[0].questions
    assert "Jiří Řeřicha" in question.choices["cp1250"]
    user.click(question.choices["cp1250"])
    user.click("Import")
    assert load.column("player") == ["Jiří Řeřicha"]
