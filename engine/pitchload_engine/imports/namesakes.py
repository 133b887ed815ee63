"""Whose each row of a table is, where a name could be more than one person's.

Two rows are two people if their births differ, if they are in different teams at the same hour,
or if they are spelled differently in one session or squad list. Between a file and the stored
records, the same signs lead to a question.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.doubts import Asker, DoubtKind
from pitchload_engine.domain.players import any_order_key, is_tagged, spelling_key, tagged, untagged
from pitchload_engine.domain.readings import RPE_FORM, Batch
from pitchload_engine.domain.text import fold, some
from pitchload_engine.imports import likeness
from pitchload_engine.imports.identities import Directory
from pitchload_engine.imports.ledger import Ledger
from pitchload_engine.readers.cells.dates import parse_date

Births = frozenset[str]
"""What one cell could mean: a year, or an ISO date in each order."""


class _Mention(NamedTuple):
    """Rows that are taken to be one person's."""

    spelling: str
    team: str = ""
    born: Births = frozenset()
    day: str = ""
    row: int = 0
    """Day and row are set where the club has namesakes, whose rows are placed one by one."""


class Backgrounds:
    """Each player's births and teams, as stored and as this import adds to them."""

    def __init__(
        self, births: dict[int, set[str]], stored_teams: Callable[[], dict[int, set[str]]]
    ) -> None:
        self.births: dict[int, set[str]] = defaultdict(set, births)
        self.new_teams: dict[int, set[str]] = defaultdict(set)
        self._stored_teams = cache(stored_teams)

    def teams(self, player_id: int) -> set[str]:
        return self._stored_teams().get(player_id, set()) | self.new_teams[player_id]


def _births(cell: Any) -> Births:
    text = str(cell).removesuffix(".0").strip()
    if len(text) == 4 and text.isdecimal():
        return frozenset([text])
    return frozenset(day.isoformat() for day in parse_date(cell) or () if day)


def _same_birth(ours: Births, theirs: Births | set[str]) -> bool | None:
    if not (ours and theirs):
        return None
    return any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)


def _in_two_places(session: Any, other: Any) -> bool:
    """A player who is listed in two groups has the same figures in both."""
    return bool(
        likeness.differ(session.team, other.team)
        and likeness.overlap(session, other)
        and likeness.figures(session) != likeness.figures(other)
    )


def _is_stored(reading: Any, stored: Any) -> bool:
    """Namesakes can share a session, so only its figures tell. A case may since have closed."""
    if isinstance(reading, likeness.Case):
        return likeness.compare(reading, stored, likeness.Lineage()) is likeness.Verdict.SAME
    return bool(reading[1:] == stored[1:])


class Identifier:
    """Places the rows of one file."""

    def __init__(
        self, directory: Directory, backgrounds: Backgrounds, fields: dict[str, str], asker: Asker
    ) -> None:
        """`fields`: what each of the file's headers was read as."""
        self._directory, self._backgrounds = directory, backgrounds
        self._fields, self._asker = fields, asker
        self._answered: dict[_Mention, Name] = {}
        self._newcomers: dict[_Mention, Name] = {}

    def name_ids(self, batch: Batch, ledger: Ledger) -> list[int | None]:
        if batch.kind == "fixtures":
            return [None] * len(batch.readings)
        self._batch, self._ledger = batch, ledger
        mentions = self._mentions()
        with_readings = {mention.spelling for mention in mentions}
        self._readings: dict[_Mention, list[Any]] = defaultdict(list)
        for mention, reading in zip(mentions, batch.readings, strict=True):
            self._readings[mention].append(reading)
        listed = [_Mention(name) for name in batch.names if name not in with_readings]
        families = defaultdict(list)
        for mention in dict.fromkeys([*self._readings, *listed]):
            families[any_order_key(mention.spelling), mention.day].append(mention)
        placed: dict[_Mention, Name] = {}
        for family in families.values():
            if len(family) > 1:  # The best attested goes first, leaving the others what remains.
                family.sort(key=self._best_claim, reverse=True)
            for mention in family:
                rivals = [
                    other for other in family if other != mention and self._are_two(mention, other)
                ]
                name = placed[mention] = self._place(mention, rivals, placed)
                self._backgrounds.births[name.player_id] |= mention.born
                self._backgrounds.new_teams[name.player_id] |= {mention.team} - {""}
        return [placed[mention].id for mention in mentions]

    def _cells(self, field: str) -> list[Any]:
        batch = self._batch
        for column, header in enumerate(batch.source.columns):
            if self._fields.get(header) == field:
                return [rows[0][2][column] for rows in batch.rows]
        return [""] * len(batch.rows)

    def _mentions(self) -> list[_Mention]:
        @cache
        def shared(spelling: str, team: Any, born: Any) -> tuple[_Mention, bool]:
            mention = _Mention(spelling, str(team).strip(), _births(born))
            return mention, len(self._directory.known(spelling)) > 1

        readings = self._batch.readings
        found = map(
            shared, (reading.name for reading in readings), *map(self._cells, ("team", "born"))
        )
        return [
            mention._replace(day=getattr(reading, "date", ""), row=rows[0][0])
            if is_shared
            else mention
            for (mention, is_shared), reading, rows in zip(
                found, readings, self._batch.rows, strict=True
            )
        ]

    def _are_two(self, mention: _Mention, other: _Mention) -> bool:
        if _same_birth(mention.born, other.born) is False:
            return True
        same_spelling = spelling_key(mention.spelling) == spelling_key(other.spelling)
        if self._batch.kind != "sessions":
            return bool(self._batch.names) and not same_spelling
        by_day = defaultdict(list)
        for reading in self._readings[mention]:
            by_day[reading.date].append(reading)
        return any(
            _in_two_places(ours, theirs)
            if same_spelling
            # A form can be filled in twice, under two spellings.
            else ours.stream != RPE_FORM
            and (ours.title == theirs.title or likeness.overlap(ours, theirs))
            and likeness.overlap(ours, theirs) is not False
            for theirs in self._readings[other]
            for ours in by_day[theirs.date]
        )

    def _evidence(self, mention: _Mention, name: Name) -> tuple[bool, bool, bool]:
        """Strongest first: the birth, these very rows already stored, and the team."""
        player, teams = name.player_id, self._backgrounds.teams(name.player_id)
        return (
            bool(_same_birth(mention.born, self._backgrounds.births[player])),
            self._batch.kind != "details"
            and any(
                _is_stored(reading, row.reading)
                for reading in self._readings[mention]
                for row in self._ledger.held(player, reading)
            ),
            fold(mention.team) in map(fold, teams)
            or name.spelling == tagged(untagged(name.spelling), mention.team),
        )

    def _claim(self, mention: _Mention, name: Name) -> tuple[bool, ...]:
        is_exact = spelling_key(untagged(name.spelling)) == spelling_key(mention.spelling)
        return (is_exact, *self._evidence(mention, name))

    def _best_claim(self, mention: _Mention) -> tuple[bool, ...]:
        known = self._directory.known(mention.spelling)
        return max((self._claim(mention, name) for name in known), default=())

    def _objection(self, mention: _Mention, name: Name) -> tuple[str, str] | None:
        """What is stored and what the file says, where they cannot both be true of one player."""
        births = self._backgrounds.births[name.player_id]
        if _same_birth(mention.born, births) is False and not self._asker.is_settled(
            name.player_id, sorted(mention.born)
        ):
            return self._background(name), self._shown(mention)
        is_timed = self._batch.kind == "sessions" and mention.team
        for reading in self._readings[mention] if is_timed else []:
            for row in self._ledger.held(name.player_id, reading):
                if _in_two_places(reading, row.reading):
                    return (
                        likeness.describe(name.spelling, row.reading),
                        likeness.describe(mention.spelling, reading),
                    )
        return None

    def _place(
        self, mention: _Mention, rivals: list[_Mention], placed: dict[_Mention, Name]
    ) -> Name:
        directory = self._directory
        known = directory.known(mention.spelling)
        taken = {placed[rival].player_id: rival for rival in rivals if rival in placed}
        free = [name for name in known if name.player_id not in taken]
        if not free:
            # Two spellings that have been one player until now are not parted unasked.
            key = spelling_key(mention.spelling)
            if directory.has(mention.spelling) and all(
                spelling_key(rival.spelling) != key for rival in taken.values()
            ):
                return self._ask(mention, known, rivals)
            return self._newcomer(mention, known, rivals)
        fitting = [name for name in free if not self._objection(mention, name)]
        if len(known) > 1 or is_tagged(known[0].spelling):
            evidence = {name: self._evidence(mention, name) for name in fitting}
            best = max(evidence.values(), default=())
            is_left = len(known) > len(free) == 1 or is_tagged(mention.spelling)
            fitting = [
                name for name in fitting if evidence[name] == best and (any(best) or is_left)
            ]
        if len(fitting) == 1 and not any(
            self._claim(rival, fitting[0]) >= self._claim(mention, fitting[0])
            for rival in rivals
            if rival not in placed
        ):
            return directory.adopt(mention.spelling, fitting[0]) if len(known) == 1 else fitting[0]
        return self._ask(mention, free, rivals)

    def _ask(self, mention: _Mention, names: list[Name], rivals: list[_Mention]) -> Name:
        if mention in self._answered:  # One table can give sessions, wellness and details.
            return self._answered[mention]
        stored = "\n".join(map(self._background, names))
        new, options, text = self._shown(mention), None, "Is this the same player, or a namesake?"
        if len(names) > 1:
            options = {name.spelling: name.spelling for name in names} | {"new": "Another player"}
            text = f"Which {mention.spelling} is this?"
        elif objection := self._objection(mention, names[0]):
            stored, new = objection
        answer = self._asker.ask(DoubtKind.NAMESAKE, text, stored, new, options)
        if answer is None:
            name = self._directory.stand_in(mention.spelling)
        elif answer == "new":
            name = self._newcomer(mention, names, rivals)
        else:
            name = next((offered for offered in names if offered.spelling == answer), names[0])
            if _same_birth(mention.born, self._backgrounds.births[name.player_id]) is False:
                self._asker.settle(name.player_id, sorted(mention.born))
        self._answered[mention] = name
        return name

    def _newcomer(self, mention: _Mention, known: list[Name], rivals: list[_Mention]) -> Name:
        person, directory = mention._replace(day="", row=0), self._directory
        if person in self._newcomers:
            return self._newcomers[person]
        spelling, key = mention.spelling, spelling_key(mention.spelling)
        others = [
            *(other.spelling for other in rivals),
            *(untagged(other.spelling) for other in known),
        ]
        if directory.has(spelling) or key in map(spelling_key, others):
            teams = {rival.team for rival in rivals}.union(
                *(self._backgrounds.teams(name.player_id) for name in known)
            )
            tags = [mention.team] if fold(mention.team) not in {"", *map(fold, teams)} else []
            tags += [f"born {born[:4]}" for born in mention.born]
            spelling = next(
                candidate
                for source in (tags, map(str, count(2)))
                for tag in source
                if not directory.has(candidate := tagged(mention.spelling, tag))
            )
        self._newcomers[person] = directory.add(spelling)
        return self._newcomers[person]

    def _background(self, name: Name) -> str:
        births = sorted(self._backgrounds.births[name.player_id])
        teams = some(sorted(self._backgrounds.teams(name.player_id)))
        return _introduced(name.spelling, teams, births)

    def _shown(self, mention: _Mention) -> str:
        if mention.day:
            shown = likeness.describe(mention.spelling, self._readings[mention][0])
            return shown.replace("\n", f" (row {mention.row})\n", 1)
        return _introduced(mention.spelling, mention.team, sorted(mention.born))


def _introduced(spelling: str, teams: str, births: list[str]) -> str:
    facts = filter(None, (teams, f"born {' or '.join(births)}" if births else ""))
    return f"{spelling}\n{', '.join(facts) or 'no team or birth stated'}"
