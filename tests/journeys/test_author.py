from helpers import FIXTURES
from pitchload_desktop import places
from pitchload_desktop.cli import grammar


def test_the_name_is_asked_once_and_goes_on_every_change(user, club):
    (places.home() / "author").unlink()
    user.drop(FIXTURES / "club_sessions.csv", declines_passphrase=False)
    user.front.author.setText("Zoë Marsh")
    user.click("No passphrase")
    user.click("Import")
    user.window.open_club(club.folder)
    user.wait()
    assert user.front is user.window
    workspace = user.window.workspace
    workspace.change(lambda club: club.edits.set({"name": "Rovers"}))
    user.wait()
    assert grammar.main(["set", "name", "United", "--club", str(club.folder)]) == 0
    assert [change.author for change in club.history.changes()] == ["Zoë Marsh"] * 3
