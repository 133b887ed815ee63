"""Backups in a second folder. They age there by themselves, whatever happens to the first.

Two notes stay in the club's folder, outside its backups: the name of its folder there, and every
second folder that it has used, with whether an erasure or a new passphrase has yet to reach it.
"""

import filecmp
import hashlib
import json
import secrets
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

from pitchload_engine.store.files import backups, cipher, pool
from pitchload_engine.store.files.disk import DRAFT, discard, drafting
from pitchload_engine.store.files.vault import TRACES_FILE, Vault

_NAME_FILE, _USED_FILE, _OWNER_FILE = "copy-name", "backup-folders.json", "owner"
_PREFIX = "Pitchload backups"


def forget(vault: Vault) -> None:
    """A new club must not age out the backups of a lost one that had the same folder."""
    discard(vault.folder / _NAME_FILE)
    discard(vault.folder / _USED_FILE)


def used(vault: Vault) -> dict[Path, bool]:
    """Each second folder, and whether it is behind an erasure or a change of passphrase."""
    with suppress(FileNotFoundError, ValueError):
        noted = json.loads((vault.folder / _USED_FILE).read_bytes())
        return {Path(folder): is_behind for folder, is_behind in noted.items()}
    return {}


def note(vault: Vault, folders: dict[Path, bool]) -> None:
    before = used(vault)
    if before | folders != before:
        with drafting(vault.folder / _USED_FILE) as draft:
            noted = {str(folder): is_behind for folder, is_behind in (before | folders).items()}
            cipher.private(draft).write_text(json.dumps(noted))


def _backup_folders(file: Path, keys: cipher.Keys) -> list[str]:
    """Every value that the setting has had. Before format 3, only the last was kept."""
    from_log = "json_extract(payload, '$.key'), json_extract(payload, '$.text')"
    settings = [
        *backups.read(file, keys, "settings", "key, value"),
        *backups.read(file, keys, "log", from_log, "kind = 'setting'"),
    ]
    return [text for key, text in settings if key == "backup_folder"]


def ever_used(vault: Vault) -> list[Path]:
    """Early versions noted none, but each backup has the setting of its day."""
    files = [vault.records, *(backup.path for backup in backups.listed(vault.backups))]
    folders = [folder for file in files for folder in _backup_folders(file, vault.keys) if folder]
    return list(dict.fromkeys([*map(Path, folders), *used(vault)]))


def _owner(vault: Vault) -> str:
    """Differs between a club's folder and a copy of it, on this laptop or another."""
    place = f"{vault.folder.resolve()} {vault.folder.stat().st_ino}"
    return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:8]


def own_folder(vault: Vault, second: Path) -> Path:
    """A restored or copied club gets another, and never changes the backups it came from."""
    name = cipher.private(vault.folder / _NAME_FILE)
    if not name.read_bytes().isalnum():
        name.write_text(secrets.token_hex(4))
    folder = second / f"{_PREFIX} {name.read_text()}"
    owner = folder / _OWNER_FILE
    if owner.exists() and owner.read_bytes() != _owner(vault).encode():
        return second / f"{folder.name} {_owner(vault)}"
    return folder


def not_own(vault: Vault, second: Path) -> list[Path]:
    """Another club's backups, or this one's from another laptop or an earlier folder."""
    return sorted(set(second.glob(f"{_PREFIX} *")) - {own_folder(vault, second)})


def _copy(path: Path, target: Path) -> None:
    with drafting(target) as draft:
        shutil.copyfile(path, cipher.private(draft))
        if not filecmp.cmp(path, draft, shallow=False):
            raise pool.not_written(target)


def mirror(vault: Vault, second: Path, today: date, *, adds: bool = True) -> list[Path]:
    """Adds the good backups that the second folder lacks, and thins it by its own dates.

    If it is behind, backups that the club also has are replaced. Returns the rest of those.
    """
    folder, keys, is_behind = own_folder(vault, second), vault.keys, used(vault).get(second, False)
    folder.mkdir(0o700, exist_ok=True)
    if not (folder / _OWNER_FILE).exists():
        cipher.private(folder / _OWNER_FILE).write_text(_owner(vault))
    note(vault, {second: is_behind})
    for left_over in folder.glob(f"{DRAFT}*"):
        discard(left_over)
    here = {backup.path.name: backup for backup in backups.listed(vault.backups)}
    there = {backup.path.name: backup for backup in backups.listed(folder)}
    both = [backup for _, backup in sorted((here | there).items(), reverse=True)]
    aged = backups.unwanted(both, keys, today)
    new = [
        backup.path
        for name, backup in here.items()
        if (is_behind if name in there else adds and backup not in aged)
        and not (vault.key and cipher.is_plain(backup.path))
        and backups.is_good(backup.path, keys)
    ]
    sources = (vault.backups / TRACES_FILE, vault.traces)
    if new or is_behind or not (folder / TRACES_FILE).exists():
        if not is_behind:  # Traces first, so that a pulled drive leaves no backup without them.
            wanted = {digest for path in new for digest in backups.digests(path, keys)}
            backups.stock(folder, keys, vault.key, wanted, *sources)
        for path in new:
            _copy(path, folder / path.name)
        for backup in aged if adds else []:
            discard(folder / backup.path.name)
    if not is_behind:
        return []
    backups.encrypt_strays(folder, vault.key)
    backups.stock(folder, keys, vault.key, set(), *sources)
    note(vault, {second: False})
    replaced = {folder / name for name in (TRACES_FILE, *(path.name for path in new))}
    return sorted(set(folder.rglob("*.sqlite")) - replaced)
