from pitchload_engine.store.files import fits
from pitchload_engine.store.files.fits import Fits


def test_old_models_make_room_for_new_ones_but_traces_stay(club, monkeypatch):
    club.edits.set({"name": "Northgate"})
    monkeypatch.setattr(fits, "_MOST_FITS", 2)
    first, later = Fits(club.vault), Fits(club.vault)
    for name in "abcd":
        first.of_trace(name, lambda: "kept")
        first.get(name, [], lambda: "kept")
    assert [later.of_trace(name, lambda: "again") for name in "abcd"] == ["kept"] * 4
    assert [later.get(name, [], lambda: "again") for name in "dca"] == ["kept", "kept", "again"]


def test_a_damaged_file_costs_one_refit(club):
    club.edits.set({"name": "Northgate"})
    (club.folder / "fits.sqlite").write_bytes(b"damaged" * 999)
    assert [Fits(club.vault).get("a", [], lambda n=n: n) for n in (1, 2)] == [1, 1]
