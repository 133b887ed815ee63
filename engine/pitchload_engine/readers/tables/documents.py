"""From the paths that a user gives to the files inside them, within the stated limits."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath

from msgspec import Struct

from pitchload_engine.domain.errors import FileProblem

MOST_MEGABYTES = 300
MOST_UNZIPPED_MEGABYTES = 6000
MOST_FILES = 5000
_MEGABYTE = 1_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
WATCH_FILES = (".fit", ".gpx", ".tcx")
SUFFIXES = (".csv", ".tsv", ".txt", ".json", *WORKBOOKS, *WATCH_FILES, ".zip", ".gz")
DAMAGED = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)


class Document(Struct, frozen=True):
    name: str
    """As shown to the user; unique within one import."""
    load: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        return PurePath(self.name.removesuffix(".gz")).stem

    def read(self) -> bytes:
        try:
            data = self.load()
            if data[:2] == b"\x1f\x8b":
                with gzip.open(io.BytesIO(data)) as packed:
                    data = packed.read(MOST_MEGABYTES * _MEGABYTE + 1)
                check_size(self.name, len(data))
        except DAMAGED:
            raise damaged(self.name) from None
        except OSError as error:
            raise _unreadable(self.name, error) from None
        if not data.strip():
            raise FileProblem(self.name, "the file is empty", "Export it again")
        return data


def damaged(name: str) -> FileProblem:
    return FileProblem(name, "the file is damaged or cut short", "Export or download it again")


def _unreadable(name: str, error: OSError) -> FileProblem:
    cause = f"it cannot be opened ({(error.strerror or 'unknown error').lower()})"
    return FileProblem(name, cause, "Check its name, and close any program that has it open")


def check_size(name: str, size: int, megabytes: int = MOST_MEGABYTES) -> None:
    if size > megabytes * _MEGABYTE:
        cause = f"it holds more than the limit of {megabytes:,} MB"
        raise FileProblem(name, cause, "Split it into smaller files")


def find_documents(paths: list[Path]) -> list[Document]:
    """Every importable file. One that cannot be listed comes back as a document that fails."""
    found: dict[str, Document] = {}
    for path in dict.fromkeys(paths):
        try:
            documents = list(_within(path))
            if not documents:
                remedy = "Choose CSV, Excel, FIT, GPX or TCX files"
                raise FileProblem(path.name, "there is nothing in it to import", remedy)
        except FileProblem as problem:
            documents = [Document(path.name, partial(_fail, problem))]
        for document in documents:
            name = document.name if document.name not in found else f"{path.parent}/{document.name}"
            found[name] = Document(name, document.load)
    return list(found.values())


def _fail(problem: FileProblem) -> bytes:
    raise problem


def _is_wanted(member: PurePath) -> bool:
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in member.parts)
    return member.suffix.lower() in SUFFIXES and not hidden


def _within(path: Path) -> Iterator[Document]:
    if not path.is_dir():
        yield from _file(path, path.name)
        return
    files = []
    for file in path.rglob("*"):
        if _is_wanted(file.relative_to(path)) and file.is_file():
            files.append(file)
            _check_count(path.name, len(files))
    for file in sorted(files):
        name = file.relative_to(path).as_posix()
        try:
            yield from list(_file(file, name))
        except FileProblem as problem:
            yield Document(name, partial(_fail, problem))


def _check_count(name: str, files: int) -> None:
    if files > MOST_FILES:
        raise FileProblem(name, f"it holds more than {MOST_FILES:,} files", "Import it in parts")


def _file(path: Path, name: str) -> Iterator[Document]:
    try:
        if path.suffix.lower() != ".zip":
            check_size(name, path.stat().st_size)
            yield Document(name, path.read_bytes)
            return
        with zipfile.ZipFile(path) as archive:
            members = [info for info in archive.infolist() if _is_wanted(PurePath(info.filename))]
    except DAMAGED:
        raise damaged(name) from None
    except OSError as error:
        raise _unreadable(name, error) from None
    _check_count(name, len(members))
    check_size(name, sum(info.file_size for info in members), MOST_UNZIPPED_MEGABYTES)
    for info in sorted(members, key=lambda info: info.filename):
        inner = f"{name}/{info.filename}"
        yield Document(inner, partial(_member, path, info, inner))


def _member(path: Path, info: zipfile.ZipInfo, name: str) -> bytes:
    check_size(name, info.file_size)
    if info.flag_bits & 1 or name.lower().endswith(".zip"):
        cause = "it has a password" if info.flag_bits & 1 else "it is a zip within a zip"
        raise FileProblem(name, cause, "Unzip it first, then import the folder")
    with zipfile.ZipFile(path) as archive:
        return archive.read(info)
