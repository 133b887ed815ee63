import pytest

from pitchload_engine.domain.diagnoses import DIAGNOSES, names_concussion, recognise, search
from pitchload_engine.domain.injuries import BODY_AREAS, TISSUES


@pytest.mark.parametrize(
    ("text", "area", "key"),
    [
        ("Grade 2b biceps femoris tear", "thigh", "hamstring"),
        ("Rotura fibrilar isquiotibiales", None, "hamstring"),
        ("Muskelfaserriss hinterer Oberschenkel", "thigh", "hamstring"),
        ("Lésion des ischio-jambiers", None, "hamstring"),
        ("Stiramento del retto femorale", "thigh", "quadriceps"),
        ("Lesão no adutor", None, "adductor"),
        ("Tight hamstring", None, "hamstring_overload"),
        ("Sobrecarga", "thigh", "overload"),
        ("Esguince grado II", "ankle", "ankle_sprain"),
        ("Entorse de la cheville", None, "ankle_sprain"),
        ("Entorse no joelho", None, "knee_sprain"),
        ("Kreuzbandriss", "knee", "acl"),
        ("Rotura del ligamento cruzado posterior", "knee", "pcl"),
        ("Innenbanddehnung", "knee", "mcl"),
        ("MCL sprain", "elbow", "sprain"),
        ("Wadenbeinbruch", "lower leg", "fracture"),
        ("Leistenbruch", None, "hernia"),
        ("Hernia discal L5", None, "disc"),
        ("Gehirnerschütterung", None, "concussion"),
        ("Conmoción cerebral", "head", "concussion"),
        ("Commotion cérébrale", None, "concussion"),
        ("Commozione cerebrale", None, "concussion"),
        ("Concussão", None, "concussion"),
        ("CONCUSSED, broken nose", "head", "concussion"),
        ("Head knock, no concussion", "head", "contusion"),
        ("Knee sprain, ACL intact", "knee", "knee_sprain"),
        ("Contusión sin fractura", "hand", "contusion"),
        ("Fracture ruled out; sprain", "ankle", "ankle_sprain"),
        ("Pendiente de ecografía", "lower leg", None),
        ("Knee injury", "knee", None),
        ("", "head", None),
        (None, None, None),
    ],
)
def test_free_text_is_recognised(text, area, key):
    assert recognise(text, area) == (DIAGNOSES[key] if key else None)
    assert names_concussion(text) == (key == "concussion")


def test_each_label_reads_back_as_itself_in_the_consensus_terms():
    for diagnosis in DIAGNOSES.values():
        assert recognise(diagnosis.label) == diagnosis
        assert names_concussion(f"{diagnosis.label} and concussion")
        assert recognise(f"{diagnosis.label} and concussion") == DIAGNOSES["concussion"]
        assert recognise(diagnosis.label, diagnosis.body_area) == diagnosis
        assert diagnosis.body_area in (*BODY_AREAS, None)
        assert diagnosis.tissue in (*TISSUES, None)


def test_search_completes_what_is_begun_in_any_language():
    assert [found.key for found in search("hams")] == ["hamstring", "hamstring_overload"]
    assert search("isquio")[0].key == "hamstring"
    assert search("ank spr")[0].key == "ankle_sprain"
    assert search("zzz") == []
    at_the_knee = {found.key for found in search("", "knee")}
    assert {"acl", "fracture"} <= at_the_knee
    assert "hamstring" not in at_the_knee
