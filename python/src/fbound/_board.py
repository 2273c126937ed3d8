"""The boards that fbound gives, and the way from Python's values to the text that it reads."""

from __future__ import annotations

import itertools
import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias


class Array(Protocol):
    """NumPy's, or one like it."""

    def tolist(self) -> Any: ...


Text: TypeAlias = str | bytes | os.PathLike[str]
BoardLike: TypeAlias = Text | Sequence[Any] | Array

TEXTS = (str, bytes, bytearray, os.PathLike)
# One line that ends as `boards.txt` does.
FILE_NAME = re.compile(r"[^\n]*\w\.[a-z][a-z0-9]+")


class Board(tuple[Any, ...]):
    """A tuple of the tiles, row by row, with 0 for the blank. It knows its `rows` and `cols` too.

    Tiles are numbers, unless the goal names them by letters.
    """

    rows: int
    cols: int

    def __new__(cls, tiles: Iterable[int | str], rows: int, cols: int) -> Board:  # noqa: PYI034
        board = super().__new__(cls, tiles)
        board.rows, board.cols = rows, cols
        return board

    def tolist(self) -> list[list[Any]]:
        """A list of the rows."""
        return [list(self[at : at + self.cols]) for at in range(0, len(self), self.cols)]

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self), self.rows, self.cols

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.tolist())

    def __repr__(self) -> str:
        return f"Board({tuple(self)}, rows={self.rows}, cols={self.cols})"


def board_in(record: Mapping[str, Any]) -> Board:
    return Board(record["board"], record["rows"], record["cols"])


class Source(NamedTuple):
    """What the reader is given, and what it must find there."""

    text: bytes
    file: str | None = None
    size: tuple[int, int] | None = None
    cells: int | None = None


def source_of(value: object) -> Source:
    if isinstance(value, Board) and (text := _plainly(value, value.cols)):
        return Source(text, None, (value.rows, value.cols))
    if isinstance(value, str) and not ("." in value and FILE_NAME.fullmatch(value)):
        return Source(value.encode())
    if isinstance(value, (str, os.PathLike)):
        with open(value, "rb") as file:
            return Source(file.read(), os.fspath(value))
    if isinstance(value, (bytes, bytearray)):
        return Source(bytes(value))
    items = listed(value)
    if not isinstance(items, (list, tuple)):
        raise TypeError(f"a board is a text, a file, a sequence or an array, not {value!r:.80}")
    rows = [listed(row) for row in items if not isinstance(row, (int, str))]
    if any(isinstance(row, list) and row and isinstance(row[0], list) for row in rows):
        raise ValueError("one board is wanted, and this is a list of them; see solve_many")
    if rows and all(isinstance(row, (list, tuple)) for row in rows) and len(rows) == len(items):
        if len(set(map(len, rows))) > 1:
            return Source(_as_json(rows))
        # As in a text, one row of 9 tiles is a 3x3 board.
        if len(rows) == 1 and math.isqrt(len(rows[0])) ** 2 == len(rows[0]):
            return source_of(rows[0])
        text = _plainly([*itertools.chain(*rows)], len(rows[0])) or _as_json(rows)
        return Source(text, None, (len(rows), len(rows[0])))
    # A string may be a whole row.
    cells = None if str in map(type, items) else len(items)
    return Source(_plainly(items, len(items)) or _as_json(items), None, None, cells)


def _plainly(tiles: Sequence[Any], cols: int) -> bytes | None:
    """The form that is read ten times as fast as JSON, but only for tiles that leave no doubt."""
    if set(map(type, tiles)) != {int} or sorted(tiles) != [*range(len(tiles))] or len(tiles) % cols:
        return None
    return b"/".join([b" ".join([b"%d"] * cols)] * (len(tiles) // cols)) % tuple(tiles)


def _as_json(items: Sequence[Any]) -> bytes:
    """In a text, the reader would take -4 or 4.5 for something else. Only -1 may be the blank."""
    for row in items:
        for tile in row if isinstance(row, (list, tuple)) else [listed(row)]:
            if (
                isinstance(tile, bool)
                or isinstance(tile, (int, float))
                and (tile < -1 or tile % 1 > 0)
            ):
                raise ValueError(f"{tile!r} is no tile")
    return _to_json(items).encode()


def listed(value: Any) -> Any:
    """An array or a range as a list, an array's element as a number, and all else as it is."""
    if type(value) in (list, tuple):
        return value
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Sequence) and not isinstance(value, TEXTS) else value


def _plain(value: object) -> Any:
    if (plain := listed(value)) is value:
        raise ValueError(f"{value!r:.80} is no tile")
    return plain


_to_json = json.JSONEncoder(default=_plain).encode
