"""A fixture list that names both teams, in place of the opponent."""

from pitchload_engine.domain.text import fold, words
from pitchload_engine.readers.tables.table import Table

_HOME = {"home", "hometeam", "local", "heim", "heimmannschaft", "domicile", "casa", "mandante"}
_AWAY = {
    "away", "awayteam", "visitor", "visitante", "gast", "gastmannschaft", "auswarts", "exterieur",
    "visiteur", "ospite", "trasferta", "fora",
}  # fmt: skip


def find_opponents(table: Table) -> None:
    """The club is the one team that plays in every row."""
    homes, aways = (
        [
            index
            for index, header in enumerate(table.layout.headers)
            if side.intersection(words(header.text))
            and any(map(str.isalpha, "".join(table.texts_at(index))))
        ]
        for side in (_HOME, _AWAY)
    )
    if len(homes) != 1 or len(aways) != 1:
        return
    pairs = list(zip(table.texts_at(homes[0]), table.texts_at(aways[0]), strict=True))
    playing = [{fold(home), fold(away)} for home, away in pairs if home and away]
    clubs = set.intersection(*playing) if playing else set()
    if len(clubs) != 1:
        return
    if table.layout.columns.get("team") in (homes, aways):  # As "Equipo local" is headed.
        del table.layout.columns["team"]
    sides = [(away, "Home") if fold(home) in clubs else (home, "Away") for home, away in pairs]
    table.add_column("opponent", "The other team", [opponent for opponent, _ in sides])
    table.add_column("venue", "Home or away", [venue for _, venue in sides])
