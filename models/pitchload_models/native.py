"""Libraries with native code, which are loaded on first use and may fail to load."""

import importlib
from typing import Any


class LibraryUnavailable(Exception):
    pass


def load(name: str) -> Any:
    try:
        return importlib.import_module(name)
    # xgboost raises a ValueError of its own when a Mac has no libomp.
    except (ImportError, OSError, ValueError) as error:
        raise LibraryUnavailable(f"the {name} library would not load on this computer") from error
