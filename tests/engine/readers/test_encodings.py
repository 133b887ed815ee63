"""Text that is not Unicode: ordinary Western files go through, and others get a choice."""

import pytest

from helpers import csv_of
from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.readers.tables.encodings import encoding_question

WESTERN = (
    "José Peñalba, Jörg Bäcker, Søren Kjær, Åsa Sjöström, João Gonçalves, Simões, Loïc Lefèvre, "
    "N’Golo Kanté, Niccolò Zanè, Þórður Guðmundsson, Gylfi Sigurðsson, MÜLLER, Großkreutz, Zoë, "
    "Éder Militão, Cœur, Miloš, Žiga, O’Neill, Íñigo Núñez, Raphaël, Benoît, Agüero, Conceição, "
    "Hämäläinen, Aceleración (m/s²), Nº, 1ª parte, ¿Cómo dormiste?, Séance d’entraînement, "
    "“Player B”, Heart Rate (Ø), Match – away, 20 °C, £5, Player’s notes, Œdème, Cissè, Kökçü"
)
OTHERS = {
    "cp1250": "Jiří Řeřicha, Tomáš Šťavnatý, Dvořák, Černý, Modrić, Kovač, Łukasz, Wiśniewski, "
    "Bąk, Győző, Ştefan, Bălan, Woźniak, Němec, Đorđe",
    "mac_roman": "José, Peñalba, Jörg, Müller, García, López, Hernández, João, Gonçalo, Søren, "
    "Raúl, Álvaro, Éric, Díaz, Krämer, Martínez, Loïc",
    "cp1254": "Yılmaz, Şahin, Doğan, İlkay, Çalhanoğlu",  # noqa: RUF001
    "cp1251": "Иван Петров, Олексій, Ян Ли",
    "cp1253": "Γιώργος Παπαδόπουλος",
    "cp932": "山田 太郎, さとう ケン",
    "cp1257": "Jānis Bērziņš",
}


def sheet(*names, day=14):
    return csv_of("Player,Date,Minutes", [(name, f"2025-10-{day}", 60) for name in names])


def test_western_text_needs_no_question_even_with_one_word_to_go_on():
    names = WESTERN.split(", ")
    assert [name for name in names if encoding_question(sheet(name).encode("cp1252"))] == []
    assert encoding_question(sheet(*names).encode("cp1252")) is None


@pytest.mark.parametrize("encoding", OTHERS)
def test_one_name_in_another_encoding_is_offered_as_it_was_written(encoding):
    def is_offered(name):
        question = encoding_question(sheet("Ada", name).encode(encoding))
        return question and any(label.endswith(name) for label in question.choices.values())

    assert [name for name in OTHERS[encoding].split(", ") if not is_offered(name)] == []


@pytest.mark.parametrize("encoding", OTHERS)
def test_the_likeliest_choice_is_first_and_is_remembered(load, club, encoding):
    names = OTHERS[encoding].split(", ")
    (question,) = load.preview(sheet(*names).encode(encoding)).files[0].questions
    assert (question.flag, next(iter(question.choices))) == ("--encoding NAME", encoding)
    load(sheet(*names).encode(encoding), encoding=encoding)
    load(sheet(*names, day=21).encode(encoding))
    assert sorted(load.column("player")) == sorted(names * 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_as_unicode_whatever_was_chosen_for_other_files(load, encoding):
    load(sheet("Jiří Řeřicha").encode(encoding), encoding="cp1250")
    assert load.column("player") == ["Jiří Řeřicha"]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "utf-8"])
def test_an_encoding_that_cannot_be_used_is_named(load, encoding):
    with pytest.raises(FileProblem, match=f"cannot be read as '{encoding}'"):
        load(sheet("Jiří").encode("cp1250"), encoding=encoding)
