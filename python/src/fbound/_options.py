"""The keywords that each function takes, and how their values are spelt on the command line."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from ._board import TEXTS, BoardLike, listed, source_of

if TYPE_CHECKING:
    from ._native import _OnProgress


@dataclass(frozen=True)
class Progress:
    """How long work is getting on. `progress=print` shows each `message`."""

    message: str
    share: float | None
    """The share of a table, a batch or a test that is done, from 0 to 1."""
    lower_bound: float | None
    """In one search: no solution is shorter, or cheaper, than this."""
    generated: int | None
    """In one search: the nodes so far."""

    def __str__(self) -> str:
        return self.message if self.share is None else f"{self.share:4.0%} {self.message}"


class BuiltIn:
    """A heuristic that the engine knows by this name, and so need not call through Python."""

    name: str


HeuristicLike: TypeAlias = str | Callable[[tuple[int, ...]], float]
Size: TypeAlias = str | tuple[int, int]
Time: TypeAlias = float | str | timedelta
Keywords: TypeAlias = list[tuple[str, object]]


class _Watched(TypedDict, total=False):
    memory_limit: int | str | None
    progress: Callable[[Progress], object] | None


class _Limits(TypedDict, total=False):
    time_limit: Time | None
    node_limit: float | None


class _Puzzle(_Watched, total=False):
    goal: BoardLike | None
    threads: int | None
    cache_dir: str | os.PathLike[str] | None


class _Sized(_Puzzle, total=False):
    size: Size | None


class _Costs(TypedDict, total=False):
    cost: str | Sequence[int] | None


class _Metric(TypedDict, total=False):
    metric: str | None


class _Reading(TypedDict, total=False):
    input_format: str | None
    column: str | None
    skip_lines: int | None
    goal_from_input: bool


class _Exec(TypedDict, total=False):
    exec_timeout: Time | None


class _Sample(TypedDict, total=False):
    count: int | None
    seed: int | None


class _Depth(TypedDict, total=False):
    depth: int | range | str | None


class _Tuning(TypedDict, total=False):
    admissible: bool
    open_list: str | None
    textbook: bool


class GraphOptions(_Watched, _Limits):
    pass


class HeuristicOptions(_Sized, _Costs, _Exec):
    pass


class ExplainOptions(HeuristicOptions, _Reading, total=False):
    heuristic: HeuristicLike | None


class ForecastOptions(ExplainOptions, total=False):
    algorithm: str | None
    textbook: bool
    admissible: bool
    bound: int | None


class HintOptions(ExplainOptions, _Metric, _Tuning, _Limits, total=False):
    algorithm: str | None
    notation: str | None
    compact: bool


class SolveOptions(HintOptions, total=False):
    approximate: bool
    weight: float | None
    canonical: bool
    all: bool
    tree: bool
    checkpoint: str | os.PathLike[str] | None


class VerifyOptions(_Sized, _Costs, _Metric, _Reading, _Limits, total=False):
    notation: str | None
    review: bool


class CheckOptions(HeuristicOptions, _Sample, _Limits):
    pass


class ScrambleOptions(_Puzzle, _Sample, _Depth, _Metric, _Limits):
    pass


class CompareOptions(CheckOptions, _Reading, _Depth, _Tuning, total=False):
    heuristics: Iterable[HeuristicLike] | Mapping[str, HeuristicLike] | None
    algorithms: Iterable[str] | None
    weights: Iterable[float] | None
    by_depth: bool


FLAGS = frozenset(
    ["admissible", "all", "approximate", "by_depth", "canonical", "compact"]
    + ["goal_from_input", "hint", "review", "textbook", "tree"]
)


def check_names(function: str, options: Mapping[str, Any], allowed: type) -> None:
    """`allowed` is the function's `TypedDict`."""
    for name in options:
        if name not in allowed.__annotations__:
            known = ", ".join(sorted(allowed.__annotations__))
            raise TypeError(f"{function}() has no option {name!r}; it has {known}")


def spelt(options: Mapping[str, Any]) -> Keywords:
    """The options that are set, for the engine."""
    keywords: Keywords = []
    for name, value in options.items():
        if value is None or name == "progress":
            pass
        elif name in FLAGS:
            keywords += [(name, "")] if value else []
        elif name in ("heuristic", "heuristics"):
            several = name == "heuristics" and not isinstance(value, str) and not callable(value)
            keywords += _heuristics(value if several else [value], bool(options.get("admissible")))
        elif name in ("algorithms", "weights"):
            values = [value] if isinstance(value, (str, int, float)) else value
            keywords += [(name[:-1], str(one)) for one in values]
        elif name == "goal":
            text, file, size, _ = source_of(value)
            if (
                not isinstance(value, TEXTS)
                and re.search(rb"\bnull\b", text)
                and re.search(rb"\b0\b", text)
            ):
                raise ValueError(
                    'the goal has both None and 0 for the blank; "*" stands for any tile'
                )
            if size and options.get("size") is None:
                keywords.append(("size", _word("size", size)))
            keywords.append((name, (file or text.decode(errors="replace"), text)))
        elif name in ("cache_dir", "checkpoint"):
            keywords.append((name, (os.path.abspath(value),)))
        else:
            keywords.append((name, _word(name, value)))
    return keywords


def _word(name: str, value: object) -> str:
    if isinstance(value, (str, int, float)):
        return str(value)
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if name == "depth" and isinstance(value, range) and value:
        return f"{value[0]}..{value[-1]}:{value.step}"
    if name in ("size", "cost") and isinstance(items := listed(value), (list, tuple)):
        return ("x" if name == "size" else ",").join(map(str, items))
    return str(value)


def _heuristics(chosen: Any, are_admissible: bool) -> Keywords:
    keywords: Keywords = []
    names: list[str] = []
    for heuristic in chosen.values() if isinstance(chosen, Mapping) else chosen:
        if isinstance(heuristic, (str, BuiltIn)):
            keywords.append(("heuristic", getattr(heuristic, "name", heuristic)))
        elif callable(heuristic):
            # A `functools.partial` has no name of its own.
            named = getattr(heuristic, "func", heuristic)
            names.append(name := str(getattr(named, "__name__", type(named).__name__)))
            name += f" {names.count(name)}" if names.count(name) > 1 else ""
            keywords.append(("heuristic", (name, heuristic, are_admissible)))
        else:
            raise TypeError(f"a heuristic is a name or a function, not {heuristic!r:.80}")
    if not keywords:
        raise ValueError("the list of heuristics is empty")
    return keywords + [("name", str(name)) for name in chosen if isinstance(chosen, Mapping)]


def on_progress(options: Mapping[str, Any]) -> _OnProgress:
    progress = options.get("progress")
    if progress is None:
        return None
    if not callable(progress):
        raise TypeError(f"progress is a function such as print, not {progress!r:.80}")
    return lambda *fields: progress(Progress(*fields))
