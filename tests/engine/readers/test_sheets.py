"""Sheets as people keep and save them."""

import csv
import gzip
import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest
import xlwt

from helpers import FIXTURES
from pitchload_engine.club import Club

CLEAN = (FIXTURES / "club_sessions.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(CLEAN.splitlines()))


def workbook(sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def old_workbook():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Load")
    for r, row in enumerate(ROWS):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    book.save(data)
    return data.getvalue()


def open_document():
    data = io.BytesIO()
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_excel(data, engine="odf", index=False)
    return data.getvalue()


def zipped():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("week/load.csv", CLEAN)
        archive.writestr("__MACOSX/week/._load.csv", b"\x00\x05")
    return data.getvalue()


def with_dates(form):
    rows = [[r[0], date.fromisoformat(r[1]).strftime(form), *r[2:]] for r in ROWS[1:]]
    return "\n".join(";".join(row) for row in [ROWS[0], *rows]) + "\n"


RESAVED = {
    "semicolons.csv": CLEAN.replace(",", ";").replace(".", ","),
    "tabs.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows.CSV": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "titled.csv": f"Load report, first team, March\n\n{CLEAN}\n,,,,,\nTotal,,,358,32901.5,\n",
    "hinted.csv": "sep=;\n" + CLEAN.replace(",", ";"),
    "shouting.csv": CLEAN.replace(
        ",".join(ROWS[0]), "PLAYER, DATE, SESSION TYPE, MINUTES, DISTANCE (M), RPE"
    ),
    "units.csv": CLEAN.replace("minutes,distance_m,rpe\n", "duration,distance,rpe\n,,,min,m,\n"),
    "repeated.csv": CLEAN.replace("Cleo", ",".join(ROWS[0]) + "\nCleo", 1),
    "day-first.csv": with_dates("%d.%m.%y"),
    "month-first.csv": with_dates("%m/%d/%Y"),
    "named-months.csv": with_dates("%d %B %Y"),
    "mislabelled.xls": CLEAN,
    "book.xlsx": workbook(
        {"Lists": [["left", "right"]], "Load": [[], ["March"], *([None, *r] for r in ROWS)]}
    ),
    "old.xls": old_workbook(),
    "open.ods": open_document(),
    "week.zip": zipped(),
    "week.csv.gz": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", RESAVED)
def test_a_resaved_file_reads_like_the_clean_one(load, club, tmp_path, name):
    reference = Club(tmp_path / "reference")
    reference.imports.commit(reference.imports.preview([FIXTURES / "club_sessions.csv"]))
    load(RESAVED[name], name)
    assert load.column("distance_m") == [5120.5, 4300, 10450.25, 3600, 6480, 2950.75]
    pd.testing.assert_frame_equal(
        club.reports.table("sessions"), reference.reports.table("sessions")
    )


@pytest.mark.parametrize(("header", "kind", "average"), [
    (("Athlete;Session date;Activity type;Time (min);Distance covered (km);Top speed "
    "(km/h)"), "Game", "Team average"),
    (("Jugadora;Fecha;Tipo de sesión;Duración;Distancia total (km);Vel. "
    "máx (km/h)"), "Partido", "PROMEDIO"),
    (("Spieler;Datum;Art;Dauer [min];Gesamtdistanz [km];Höchstgeschwindigkeit "
    "[km/h]"), "Spiel", "Mittelwert"),
    ("Joueur;Date;Type de séance;Durée;Distance totale (km);Vitesse max (km/h)", "Match", "ÉQUIPE"),
    (("Giocatore;Data;Tipo;Durata;Distanza totale (km);Velocità massima "
    "(km/h)"), "Partita", "Media squadra"),
    (("Atleta;Data;Tipo de sessão;Duração;Distância total (km);Velocidade máxima "
    "(km/h)"), "Jogo", "Média"),
])  # fmt: skip
def test_six_languages(load, header, kind, average):
    load(
        f"{header}\nAda Nordvik;15/03/2025;{kind};88;9,75;30,6\n"
        f"{average};15/03/2025;{kind};88;9,75;30,6\n"
    )
    found = [
        load.column(name)
        for name in ("player", "session_type", "minutes", "distance_m", "max_speed_mps")
    ]
    assert found == [["Ada Nordvik"], ["match"], [88], [9750], [8.5]]


@pytest.mark.parametrize(("header", "cells", "metres"), [
    ("Distance", ["5.2", "10.4"], [5200, 10400]),
    ("Distance", ['"5,200"', "950"], [5200, 950]),
    ("Distance (m)", ["5.200", "10.400"], [5200, 10400]),
    ("Distance (m)", ["5.200E+03", "1.040E+04"], [5200, 10400]),
    ("Distance (km)", ["5.200", "10.400"], [5200, 10400]),
    ("Distance", ["5.2 km", "10.4 km"], [5200, 10400]),
    ("Distance (miles)", ["2", "4.5"], [3218.688, 7242.048]),
])  # fmt: skip
def test_distances_in_any_unit(load, header, cells, metres):
    load(
        f"Name,Date,Minutes,{header}\nAda,2025-03-13,60,{cells[0]}\nBea,2025-03-13,90,{cells[1]}\n"
    )
    assert load.column("distance_m") == pytest.approx(metres)


def test_minutes_and_mm_ss_can_share_a_column(load):
    load("Nombre,Fecha,Tiempo Total\nAda,2025-03-13,120\nBea,2025-03-13,86:30\n")
    assert load.column("minutes") == [120, 86.5]


def test_zone_limits_in_headers_give_high_speed_running(load):
    load("""
        Name,Fecha,Total Duration,Total Distance (m),Mts 20-25.1km/h (m),Mts +25.2km/h (m),Acc Mts 2-4 m/ss
        Ada,2025-03-13,70,6000,300,80,410
    """)
    assert [load.column(n) for n in ("hsr_m", "sprint_m", "accelerations", "acceleration_m")] == [
        [380],
        [80],
        [None],
        [410],
    ]


def test_a_date_that_heads_its_block_holds_for_the_block(load):
    load("Date,Player,Minutes\n2025-03-13,Ada,60\n,Bea,50\n2025-03-14,Ada,70\n,Bea,40\n")
    assert [day.day for day in load.column("date")] == [13, 13, 14, 14]


def test_first_and_last_names_are_joined(load):
    load("Nom,Prénom,Date,Durée\nLacroix,Béa,2025-03-13,60\nLacroix,Zoé,2025-03-13,50\n")
    assert load.column("player") == ["Béa Lacroix", "Zoé Lacroix"]


def test_max_is_a_player_unless_he_stands_among_statistics(load):
    load("Player,Date,Minutes\nMax,2025-03-13,60\nMax Weber,2025-03-13,5\nAda,2025-03-13,50\n")
    assert load.column("player") == ["Ada", "Max", "Max Weber"]
    load("Player,Date,Minutes\nAda,2025-03-14,50\nMean,2025-03-14,50\nMax,2025-03-14,50\n")
    assert len(load.column("player")) == 4


def test_a_column_for_each_player_joins_sheets_by_label(load):
    load(workbook({
        "RPE": [["Date", "Ada", "Bea"], ["13.03.2025", 6, 4], ["14.03.2025", None, 8]],
        "Minutes": [["Date", "Bea", "Ada"], ["14.03.2025", 30, None], ["13.03.2025", 50, 60]],
    }), "wide.xlsx")  # fmt: skip
    assert load.column("srpe") == [360, 200, 240]


def test_a_column_for_each_day(load):
    load("Distance (m)\nPlayer,13/03/2025,14/03/2025,Total\nAda,5000,,5000\nBea,4000,3000,7000\n")
    assert load.column("distance_m") == [5000, 4000, 3000]


def test_a_form_with_questions_for_headers_and_words_for_answers(load):
    load("""
        Marca temporal,Nombre y apellido,¿Qué tan dura fue la sesión de hoy?,¿Cuántos minutos entrenaste?,¿Cómo dormiste anoche?
        2026/11/02 5:40:12 p. m. GMT-3,Ada Nordvik,7 - Muy duro,60,Muy bien
        2026/11/02 5:44:03 p. m. GMT-3,Béa Lacroix,Moderado,50,Mal
    """)
    assert load.column("srpe") == [420, 150]
    assert load.column("sleep_quality", "wellness") == [5, 2]


def test_a_day_written_above_the_header(load):
    load(
        "mardi 6 janvier 2026\nJoueur,Sommeil,Fatigue,Heures de sommeil\nEQUIPE,3,3,\n"
        "Ada,4,2,7:30\n"
    )
    assert load.club.reports.table("wellness").iloc[0][
        ["player", "date", "fatigue", "sleep_hours"]
    ].tolist() == ["Ada", date(2026, 1, 6), 2, 7.5]
    assert len(load.column("player", "wellness")) == 1


def test_an_injury_log_in_german_with_days_instead_of_returns(load):
    load("Spieler;Verletzungsdatum;Körperteil;Seite;Ausfalltage\nAda;17.03.2025;Wade;links;6\n")
    injury = load.club.records().injuries[0]
    assert (injury.return_date, injury.days_lost, injury.label) == (
        date(2025, 3, 24),
        6,
        "left lower leg injury",
    )


def test_a_fixture_makes_an_untyped_session_a_match(load):
    load("Date,Opponent,Venue\n2025-03-15,Eastbrook,Home\n")
    load("Player,Date,Minutes,Distance\nAda,2025-03-14,60,4000\nAda,2025-03-15,125,10000\n")
    assert load.column("session_type") == ["training", "match"]
    assert load.column("played_minutes") == [60, 90]


def test_a_sheet_for_each_player(load):
    sheets = {
        "Ada Nordvik": [["Date", "Minutes"], ["2025-03-13", 60]],
        "Bea": [["Date", "Minutes"], ["2025-03-13", 45]],
    }
    load(workbook(sheets), "players.xlsx")
    assert (load.column("player"), load.column("minutes")) == (["Ada Nordvik", "Bea"], [60, 45])


def test_a_sheet_for_each_player_with_drills_across(load):
    def drills(first, second):
        return [
            [None, None, "Rondo", "Partij"],
            ["totaldistance", "m", first, second],
            ["hisprintdistance", "m", 0, 30],
        ]

    sheets = {
        "Spelerlijst": [["Ada Nordvik"], ["Bea"]],
        "Ada Nordvik": drills(900, 4000),
        "Bea": drills(800, 3000),
    }
    load(workbook(sheets), "exercises.xlsx", date=date(2025, 3, 13))
    assert (load.column("player"), load.column("distance_m")) == (
        ["Ada Nordvik", "Bea"],
        [4900, 3800],
    )


def test_plans_beside_an_injury_log_are_left_out_and_illness_is_no_injury(load):
    log = [
        ["Jugador", "Fecha", "Diagnóstico"],
        ["Ada", "2025-03-13", "Esguince de tobillo"],
        ["Bea", "2025-03-14", "Gripe"],
    ]
    load(
        workbook({"Lesiones": log, "1710": [["Jugador", "Plan"], ["Grupo A y B", "Piscina"]]}),
        "log.xlsx",
    )
    assert (load.column("player", "players"), load.column("body_area", "injuries")) == (
        ["Ada", "Bea"],
        ["ankle"],
    )
