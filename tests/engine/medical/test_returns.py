from helpers import csv_of, day
from pitchload_engine.medical.returns import forecast_returns

HEADER = "Player,Injury date,Return date,Body area,Diagnosis"


def days_out(club, morning):
    """By diagnosis: the three lengths of each case open that morning."""
    records = club.records()
    still_out = [
        injury
        for injury in records.injuries
        if injury.injury_date < morning < (injury.return_date or day(9999))
    ]
    return {
        injury.diagnosis: [
            (back - injury.injury_date).days for back in (found.early, found.likely, found.late)
        ]
        for injury, found in zip(
            still_out, forecast_returns(records, still_out, morning), strict=True
        )
    }


def test_the_diagnosis_sets_the_length_and_an_unknown_one_widens_the_range(club, load):
    cases = [("Ann", "thigh", "Hamstring strain"), ("Bea", "knee", "ACL"), ("Cy", "thigh", "Knock")]
    cases.append(("Dee", "", "Awaiting scan"))
    load(csv_of(HEADER, [(name, day(0), "", area, text) for name, area, text in cases]))
    found = days_out(club, day(1))
    assert found["Knock"][1] < 14 < found["Hamstring strain"][1] < 28
    assert 150 < found["ACL"][0] < found["ACL"][2] < 500
    widths = {text: late / early for text, (early, _, late) in found.items()}
    assert max(widths, key=widths.get) == "Awaiting scan"


def test_short_absences_shorten_a_hamstring_but_not_a_cruciate_tear(club, load):
    rows = [("Ann", day(0), "", "thigh", "Hamstring"), ("Bea", day(0), "", "knee", "ACL")]
    load(csv_of(HEADER, rows))
    before = days_out(club, day(1))
    short = [("Cy", day(-12 * n), day(-12 * n + 3 + n % 6), "", "Calf") for n in range(1, 21)]
    load(csv_of(HEADER, short))
    after = days_out(club, day(1))
    assert after["Hamstring"][1] < 0.6 * before["Hamstring"][1]
    assert after["ACL"][1] > 0.9 * before["ACL"][1]


def test_what_happens_later_does_not_change_a_mornings_forecast(club, load):
    load(csv_of(HEADER, [("Ann", day(-9), "", "thigh", "Hamstring")]))
    before = days_out(club, day(0))
    later = [("Ann", day(-9), day(1), "thigh", "Hamstring")]
    later += [(f"Player {name}", day(1), day(3), "thigh", "Hamstring") for name in "ABCDEF"]
    load(csv_of(HEADER, later))
    assert club.records().injuries[0].return_date is not None
    assert days_out(club, day(0)) == before
