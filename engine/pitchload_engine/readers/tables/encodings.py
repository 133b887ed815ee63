"""Whether text that is not Unicode needs a question, and the names to show each way.

Such bytes do not say which encoding they are in. They are read as Windows-1252 unless that spells
a word as no Western language would and another encoding does better. Then the user chooses.
"""

import re
import string
from itertools import islice, pairwise

from pitchload_engine.domain.questions import Question
from pitchload_engine.domain.text import some

WESTERN = "cp1252"
_WESTERN_LETTERS = (
    "àâæçéèêëîïôœùûü", "áéíóúñüçàèòï", "áàâãçéêíóôõúü", "äöüßé", "àèéìíòóù", "åäöæøéü",
    "áéíóúýðþæö", "áíóúýðæø", "šžáéíóúý", "šžäöü",
)  # fmt: skip
_CENTRAL_LETTERS = ("áčďéěíňóřšťúůýžäĺľôŕ", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüß")
_BALTIC_LETTERS = ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž")


def _latin(*accented: str) -> list[set[str]]:
    return [set(string.ascii_lowercase + letters) for letters in accented]


def _script(*ranges: tuple[int, int]) -> list[set[str]]:
    return [{chr(code) for first, last in ranges for code in range(first, last + 1)}]


# Encoding -> its name for the user, and the alphabets that it is used for.
_ENCODINGS = {
    WESTERN: ("Western European", _latin(*_WESTERN_LETTERS)),
    "cp1250": ("Central European", _latin(*_CENTRAL_LETTERS)),
    "mac_roman": ("Mac", _latin(*_WESTERN_LETTERS)),
    "cp1254": ("Turkish", _latin("çğıöşüâî")),
    "cp1251": ("Cyrillic", _script((0x430, 0x45F), (0x491, 0x491))),
    "cp1253": ("Greek", _script((0x390, 0x3CE))),
    "cp1257": ("Baltic", _latin(*_BALTIC_LETTERS)),
    "cp850": ("MS-DOS", _latin(*_WESTERN_LETTERS)),
    "cp1255": ("Hebrew", _script((0x5D0, 0x5EA))),
    "cp1256": ("Arabic", _script((0x621, 0x6D2))),
    "cp932": ("Japanese", _script((0x3000, 0x30FF), (0x4E00, 0x9FFF))),
    "cp949": ("Korean", _script((0xAC00, 0xD7A3))),
    "gbk": ("Chinese", _script((0x4E00, 0x9FFF))),
}
_MOST_CELLS = 300
_CELL_WITH_HIGH_BYTE = re.compile(
    rb'(?<![^,;\t|\r\n"])[^,;\t|\r\n"\x80-\xff]*[\x80-\xff][^,;\t|\r\n"]*'
)
# Signs in their ordinary places, such as "m/s²", "Nº", "£5", "d’appel" and a quoted phrase.
_ORDINARY_SIGNS = re.compile(
    r"(?<=[ms])[²³]|[°º®™…”»ª](?![^\W\d])|°(?=[CF]\b)|(?<!\w)[“„«‘¿¡µØ]|[€£](?![^\W\d])"  # noqa: RUF001
    r"|(?<![^\W\d])[–—·×±]|[–—·](?![a-z])|\xa0"
    r"|(?:(?<=\b[a-zON])|(?<=qu)|(?<=ll))[’´]|[’´](?![a-z])|[’´](?=(?:[std]|re|ve|ll|[aeiouhé]\w\w+)\b)"  # noqa: RUF001
)
# Western letters where no Western language puts them: Kovaè, Modriæ, Wiœniewski, Bãlan, Gyõzõ.
_MISPLACED = re.compile(
    r"[aeiou][èæ]\b|\bè\w|[aeiou]è[aeiou]|è[aiou]|œ(?![uid])|ÿ|ã(?![oesi]|\b)|õ(?!e)|[à-ÿ]{4}"
    r"|\bç[^aeiouà-ü]|ø[íáe]|ì(?!\b)|(?<![oa])ù(?=\w)|[^aeiouy\W]š[^aeiouý\W]|\b\wš[^aeiou]"
)
_NO_CYRILLIC_WORD = re.compile("[бвгджзклмнпрстфхцчшщ]й|[аеиоуыэюя][ъыь]")
_TURKISH_OR_ICELANDIC = re.compile("[ðþýÐÞÝ]")
_NEVER_TURKISH = re.compile("[áéíóúæøš]|sson|dottir", re.IGNORECASE)


def _is_odd(word: str, alphabets: list[set[str]]) -> bool:
    letters = set(word.replace("İ", "I").lower())
    if not any(letters <= alphabet for alphabet in alphabets):
        return True
    # An accented capital after a small letter, as in JosŽ, or a small one before a capital.
    return any(
        not (first + second).isascii() and first.islower() and second.isupper() and "ß" not in word
        for first, second in pairwise(word)
    )


def _odd_cells(cells: list[str], encoding: str) -> list[bool]:
    alphabets, is_western = _ENCODINGS[encoding][1], encoding in (WESTERN, "mac_roman", "cp850")
    may_be_turkish = is_western and not _NEVER_TURKISH.search(" ".join(cells))

    def is_odd(cell: str) -> bool:
        plain = _ORDINARY_SIGNS.sub(" ", cell)
        if is_western and _MISPLACED.search(plain.lower()):
            return True
        if _NO_CYRILLIC_WORD.search(plain.lower()):
            return True
        if may_be_turkish and _TURKISH_OR_ICELANDIC.search(plain):
            return True
        words = re.findall(r"[A-Za-z\x80-\U0010ffff]+", plain)
        return any(_is_odd(word, alphabets) for word in words if not word.isascii())

    return list(map(is_odd, cells))


def encoding_question(data: bytes) -> Question | None:
    """None if the bytes read as ordinary Windows-1252. The likeliest choice comes first."""
    distinct = dict.fromkeys(found[0].strip() for found in _CELL_WITH_HIGH_BYTE.finditer(data))
    cells = list(islice(distinct, _MOST_CELLS))
    readings = {
        encoding: [cell.decode(encoding, errors="replace") for cell in cells]
        for encoding in _ENCODINGS
    }
    odd = {encoding: _odd_cells(texts, encoding) for encoding, texts in readings.items()}
    possible = [
        encoding
        for encoding, texts in readings.items()
        if "\ufffd" not in "".join(texts) and (encoding == WESTERN or texts != readings[WESTERN])
    ]
    ranked = sorted(possible, key=lambda encoding: sum(odd[encoding]))
    best = ranked[0]
    if best == WESTERN and 2 * sum(odd[best]) <= max(len(cells), 4):
        return None
    shown = [index for index, is_odd in enumerate(odd[WESTERN]) if is_odd][:3]
    choices: dict[str, str] = {}
    for encoding in ranked:
        is_likely = sum(odd[encoding]) <= sum(odd[best]) + len(cells) // 4
        is_new = all(readings[encoding] != readings[offered] for offered in choices)
        if (is_likely and is_new) or encoding == WESTERN:
            names = some([readings[encoding][index][:40] for index in shown])
            choices[encoding] = f"{_ENCODINGS[encoding][0]}: {names}"
    ways = "; ".join(f"{label} ({encoding})" for encoding, label in choices.items())
    text = f"Its letters can be read in more than one way. Which is right? {ways}."
    return Question("encoding", text, options=choices)
