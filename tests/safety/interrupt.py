"""Cuts one operation short at every step in turn, and prints the state that each cut left.

python interrupt.py FOLDER OPERATION kill|full
"""

import itertools
import os
import resource
import shutil
import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from clubs import PASSPHRASE, TRACE, make_club, open_club

from helpers import Importer, day
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.store import migrations, schema
from pitchload_engine.store.files import cipher

folder, operation, how = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
original, copy = make_club(folder), folder / "copy"
cuts_file = folder / "cuts"
original.backups.back_up_daily(day(0))
original.backups.back_up(folder / "backup")
original.history.undo_import()
original.history.undo_import()
plan = Importer(original, folder).preview(TRACE, player="New Player", date=day(31))
key = cipher.new_key(PASSPHRASE)
cipher.new_key = lambda passphrase: key if passphrase else ""


def migrate(club):
    @migrations.MIGRATIONS()
    def v_next(db):
        db.execute("UPDATE names SET spelling = upper(spelling)")
        db.execute("CREATE TABLE raw.more AS SELECT * FROM sessions")

    schema.SCHEMA_VERSION += 1
    club.records()


OPERATIONS = {
    "import": lambda club: club.imports.commit(plan),
    "edit": lambda club: club.edits.save_injury(Injury(1, day(25), body_area="knee")),
    "migration": migrate,
    "restore": lambda club: club.backups.restore(folder / "backup"),
    "passphrase": lambda club: club.backups.set_passphrase(PASSPHRASE),
    "erase": lambda club: club.backups.erase(1),
}
# An entry's id, time and number differ from one run to the next.
REPEATABLE = {"log": "clock, name_id, kind, action, day, payload"}
STEPS = {"execute", "executemany", "executescript", "commit", "backup"}
STEPS |= {"rename", "replace", "unlink", "rmdir"}


def contents():
    """Every row of both files, opened as the app would."""
    vault = open_club(copy, PASSPHRASE).vault
    with vault.held(), schema.opened(vault.records, vault.traces, vault.key) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return bool(vault.key), [
            db.execute(f"SELECT {REPEATABLE.get(name, '*')} FROM {part}.{name}").fetchall()
            for part in ("main", "raw")
            for (name,) in db.execute(
                f"SELECT name FROM {part}.sqlite_master WHERE type = 'table' ORDER BY name"
            ).fetchall()
            if name not in ("revision", "imports", "_sqlite_migrations")
        ]


def on_disk():
    files = sorted(copy.rglob("*"))
    return hash(tuple((path, path.is_file() and path.read_bytes()) for path in files))


def attempt(cut):
    """Whether the operation got to its end. Uncut, it notes each step that finds new files."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(original.folder, copy)
    if os.fork():
        status = os.waitstatus_to_exitcode(os.wait()[1])
        assert status in (0, 2, -signal.SIGKILL)
        return status == 0
    steps, seen = itertools.count(), set()

    def watch(frame, event, called):
        if event == "c_call" and called.__name__ in STEPS:
            step = next(steps)
            if step == cut:
                os.kill(os.getpid(), signal.SIGKILL)
            if cut is None and ((now := on_disk()) not in seen or step < 20):
                seen.add(now)
                with cuts_file.open("a") as file:
                    print(step, file=file)

    if how == "kill":
        sys.setprofile(watch)
    elif cut is not None:  # No file may grow past this.
        resource.setrlimit(resource.RLIMIT_FSIZE, (cut * 8000, cut * 8000))
    try:
        OPERATIONS[operation](open_club(copy))
    except PitchloadError:
        os._exit(2)
    os._exit(0)


shutil.copytree(original.folder, copy)
before = contents()
assert attempt(None)
after = contents()
# Past the first steps, kills that leave the same bytes on disk are one case. Cut -1 never comes.
for cut in [*map(int, cuts_file.read_text().split()), -1] if how == "kill" else itertools.count():
    is_done, found = attempt(cut), contents()
    print("before" if found == before else "after" if found == after else "neither", flush=True)
    if is_done:
        break
