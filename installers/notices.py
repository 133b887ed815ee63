"""The licences of everything that is shipped, from the packages' own metadata."""

import re
import sys
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement

_OPENING = """Pitchload includes the software below, each part under its own licence.

Qt and PySide6 are used under the LGPL, version 3, which builds on the GPL's text.
They are separate libraries in this folder, which you may replace. Their source is at
https://download.qt.io, and the libraries inside Qt are listed under Qt-third-party.
SQLCipher is under Zetetic's BSD-style licence, OpenSSL under Apache 2.0,
and the XCB libraries under the MIT licence. PyInstaller's launcher is under the GPL with an
exception that frees the programs built with it.
"""


def _shipped(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    try:
        package = distribution(name)
    except PackageNotFoundError:
        return found
    if package.name not in found:
        found[package.name] = package
        for wanted in map(Requirement, package.requires or ()):
            if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
                _shipped(wanted.name, found)
    return found


def _licence(package: Distribution) -> str:
    data = package.metadata
    classed = [
        classifier.rpartition(":: ")[2]
        for classifier in data.get_all("Classifier", [])
        if classifier.startswith("License")
    ]
    stated = [*data.get_all("License-Expression", []), *data.get_all("License", [])]
    return " OR ".join(classed) or "".join(stated[:1]).partition("\n")[0]


def notices() -> str:
    python = next(
        stated
        for stated in (
            *Path(sys.base_prefix).glob("LICENSE*"),
            *Path(sys.base_prefix).glob("lib/python3*/LICENSE*"),
        )
    )
    parts = [_OPENING, f"Python\n\n{python.read_text(encoding='utf-8')}"]
    # These come inside other packages, whose metadata leaves their texts out.
    for file in sorted(Path(__file__).with_name("licences").glob("*.txt")):
        parts.append(f"{file.stem}\n\n{file.read_text(encoding='utf-8')}")
    for name, package in sorted(_shipped("pitchload", {}).items()):
        licence = _licence(package)
        if all(re.search(r"\bA?GPL", option) for option in licence.split(" OR ")):
            raise SystemExit(f"{name} is under the GPL ({licence}), so it cannot be shipped.")
        texts = [
            Path(str(file.locate())).read_text(encoding="utf-8", errors="replace")
            for file in package.files or ()
            if re.match(r"licen[sc]e|copying|(thirdparty)?notice", file.name, re.IGNORECASE)
            and file.suffix not in (".py", ".pyc")
        ]
        if name != "pitchload":
            parts.append("\n\n".join([f"{name} {package.version}: {licence}", *texts]))
    return f"\n\n{'=' * 79}\n".join(parts)
