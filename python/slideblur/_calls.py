"""Python's values to the library's JSON, and back."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from . import _native


class Array(Protocol):
    """A NumPy array, or anything else that can turn itself into lists."""

    def tolist(self) -> Any: ...


Cells: TypeAlias = Sequence[int | None] | Array
Board: TypeAlias = str | Cells | Sequence[Cells] | Mapping[str, object]
Size: TypeAlias = str | int


def call(name: str, **arguments: object) -> Any:
    """Runs one of the library's calls, and raises TimeoutError if it gave up."""
    result = json.loads(_native.call(name, json.dumps(arguments, default=_plain, allow_nan=False)))
    if isinstance(result, dict) and result.get("status") == "gave_up":
        raise TimeoutError(result["reason"])
    return result


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


def _plain(value: object) -> object:
    """A value that JSON can hold, in place of one that it cannot."""
    if hasattr(value, "to_numpy"):
        return value.to_numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise ValueError(f"cannot read a {type(value).__name__}; give a string, a list or an array")
