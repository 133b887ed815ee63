"""Results that outlast a save, for as long as what they were made from stays the same."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

import numpy as np
import pandas as pd
from msgspec import Struct, field

Result = TypeVar("Result")
Given = TypeVarTuple("Given")


def _is_same(earlier: object, now: object) -> bool:
    if earlier is now:
        return True
    if isinstance(earlier, tuple) and isinstance(now, tuple):
        return len(earlier) == len(now) and all(map(_is_same, earlier, now))
    if isinstance(earlier, np.ndarray) and isinstance(now, np.ndarray):
        is_alike = (earlier.shape, earlier.dtype) == (now.shape, now.dtype)
        return is_alike and earlier.tobytes() == now.tobytes()  # So that NaN equals NaN.
    return not isinstance(now, pd.DataFrame) and earlier == now


def _read_only(*values: object) -> None:
    for value in values:
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
        elif isinstance(value, tuple):
            _read_only(*value)


class Kept(Struct, eq=False):
    """Any thread may use it without a lock: at worst, a result is worked out twice."""

    versions: int = 1
    """How many results it holds for each function and name."""
    _held: dict[object, list[tuple[tuple[Any, ...], Any]]] = field(default_factory=dict)

    def get(self, work: Callable[[*Given], Result], *given: *Given, name: str = "") -> Result:
        """`work(*given)`, or an earlier result for the same arguments.

        `work` is a module's function or a class, so it can read nothing else. Arrays are compared
        by value, and become read-only; frames by identity. Each `name` has its own room.
        """
        held = self._held.get((work, name), [])
        found = next((made for made in held if _is_same(made[0], given)), None)
        if found is None:
            found = given, work(*given)
            _read_only(found)
        others = [made for made in held if made is not found]
        self._held[work, name] = [found, *others][: self.versions]
        result: Result = found[1]
        return result
