"""`replace` for frozen values, which are msgspec Structs.

A dataclass compiles six methods as it is defined, which cost every start a fifth of a second.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # mypy checks the changed fields' names and types only under this name.
    from dataclasses import replace as replace  # noqa: TID251
else:
    from msgspec.structs import replace as replace
