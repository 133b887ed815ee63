"""installers/run.py, with stand-ins for what it would download."""

import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

WITH_A_SHELL = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


@pytest.fixture
def script(tmp_path):
    """The script, as loaded from a checkout under a user folder with accents."""
    path = tmp_path / "Zoë Łęcka" / "installers" / "run.py"
    path.parent.mkdir(parents=True)
    path.write_bytes((Path(__file__).parents[1] / "installers" / "run.py").read_bytes())
    spec = importlib.util.spec_from_file_location("run", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def with_uv(script, tmp_path, monkeypatch):
    """This Python becomes too new, and `uv` becomes these lines of shell."""

    def install(lines):
        (tmp_path / "uv").write_text(f"#!/bin/sh\n{lines}\n", encoding="utf-8")
        (tmp_path / "uv").chmod(0o700)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setattr(script, "NEWEST", (3, sys.version_info.minor - 1))

    return install


@WITH_A_SHELL
def test_a_python_that_is_too_new_gets_an_earlier_one_from_uv(script, with_uv, tmp_path):
    with_uv(
        f"""echo "$@" > "{tmp_path}/asked"
        mkdir -p "{script.PYTHON.parent}"
        printf '#!/bin/sh\\n' > "{script.PYTHON}"
        chmod +x "{script.PYTHON}" """
    )
    script.make_environment()
    asked = (tmp_path / "asked").read_text(encoding="utf-8")
    assert f"--python >=3.11,<3.{sys.version_info.minor} {script.ENVIRONMENT}" in asked
    (tmp_path / "asked").unlink()
    script.make_environment()
    assert not (tmp_path / "asked").exists()


@WITH_A_SHELL
def test_with_no_earlier_python_one_line_says_which_to_install(script, with_uv, capfd):
    with_uv("echo 'error: failed to download' >&2; exit 2")
    with pytest.raises(SystemExit, match=r"^Pitchload cannot use .* Install Python 3\.1\d [^\n]*$"):
        script.make_environment()
    assert capfd.readouterr() == ("", "")


def test_the_source_is_found_from_a_folder_with_accents(script):
    venv.create(script.ENVIRONMENT)
    (script.ROOT / "engine").mkdir()
    (script.ROOT / "engine" / "found.py").touch()
    listing = next(script.ENVIRONMENT.rglob("site-packages")) / "_editable_impl_pitchload.pth"
    listing.write_text(str(script.ROOT / "engine"), encoding="utf-8")
    for _ in range(2):
        script.make_paths_relative()
        assert listing.read_bytes().isascii()
        subprocess.run([script.PYTHON, "-c", "import found"], check=True)
