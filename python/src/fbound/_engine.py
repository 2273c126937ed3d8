"""Lends engines to calls. An engine keeps its tables, so those of recent options are kept."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._board import TEXTS, BoardLike, Source, listed, source_of
from ._options import check_names, on_progress, spelt

MAX_IDLE_ENGINES = 16
MAX_IDLE_BYTES = 512 << 20

# By function and options, from the least recently used on. A thread takes one by popping it.
_idle: dict[tuple[object, ...], _native.Engine] = {}


def _make_room() -> None:
    """Drops the oldest engines. The latest stays, however big its tables are."""
    held = 0
    for age, (key, engine) in enumerate(reversed(_idle.copy().items())):
        held += engine.table_bytes
        if age >= MAX_IDLE_ENGINES or (age > 0 and held > MAX_IDLE_BYTES):
            _idle.pop(key, None)
            held -= engine.table_bytes


class Call:
    """In a `with` statement, this has an engine to itself, so Ctrl-C stops no other thread's work."""

    def __init__(self, function: str, options: Mapping[str, Any], allowed: type, **more: Any):
        check_names(function, options, allowed)
        self.keywords = spelt({**options, **more})
        self.progress = on_progress(options)
        # A user's function is not kept alive, and need not be hashable.
        has_function = any(name == "heuristic" and type(it) is tuple for name, it in self.keywords)
        self._key = () if has_function else (function, _native.cache_folder(), *self.keywords)
        idle = _idle.pop(self._key, None)
        self.engine = _native.Engine(self.keywords) if idle is None else idle

    def __enter__(self) -> Call:  # noqa: PYI034
        return self

    def __exit__(self, *exception: object) -> None:
        if self.engine.is_reusable:
            _idle[self._key] = self.engine
            _make_room()

    def board(self, board: BoardLike) -> _native.Entry:
        entries = self._read(source_of(board))
        if len(entries) > 1:
            raise ValueError(f"one board is wanted, and these are {len(entries)}; see solve_many")
        return entries[0]

    def boards(self, boards: BoardLike | Iterable[BoardLike]) -> list[_native.Entry]:
        """All in one text, file or data frame with named columns; or one from each item."""
        if isinstance(boards, TEXTS):
            return self._read(source_of(boards))
        frame: Any = boards
        if hasattr(frame, "to_csv") and str in map(type, getattr(frame, "columns", [])):
            return self._read(source_of(frame.to_csv(index=False).encode()))
        entries = []
        for number, board in enumerate(listed(boards), 1):
            try:
                entries.append(self.board(board))
            except (ValueError, TypeError) as error:
                kind = ValueError if isinstance(error, ValueError) else TypeError
                raise kind(f"board {number}: {error}") from None
        return entries

    def _read(self, source: Source) -> list[_native.Entry]:
        try:
            entries = self.engine.read(source.text, source.size)
        except ValueError as error:
            if source.file is None:
                raise
            raise ValueError(f"{source.file}: {error}") from None
        # In a text, the reader passes over a number that is no tile. A sequence holds only tiles.
        if source.cells not in (None, entries[0].cells):
            raise ValueError(f"these {source.cells} tiles do not make one board")
        return entries
