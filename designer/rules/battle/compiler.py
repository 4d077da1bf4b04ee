"""Turns a ruleset's plain functions into cached machine code. The only importer of Numba."""

import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.codegen import get_host_cpu_features
from numba.extending import overload, register_jitable

from designer import paths
from designer.rules.battle import rolling
from designer.rules.battle.code_cache import CodeCache
from designer.rules.battle.records import Rows
from designer.rules.battle.referee import Referee
from designer.rules.interface import Battle

# Battles allocate nothing, so reference counting would be pure cost.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)

_jitable: set[object] = {rolling.roll}
_cache_folders: dict[object, Path] = {}


#: (battle, referee, number of the first battle, how many)
Entry = Callable[[Any, Rows[Referee], int, int], None]


def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def _seeded_roll(dice, sides):  # type: ignore[no-untyped-def]  # Numba compares the signatures
    counter = np.uint64(dice.counter) + _GOLDEN
    dice.counter = np.int64(counter)
    return np.int64(((_mix(counter) >> np.uint64(32)) * np.uint64(sides)) >> np.uint64(32)) + 1


def starts_afresh(judge: Referee, number: int) -> bool:
    """Seed the dice for this battle, unless a replay is in the middle of it."""
    if judge.in_progress:
        return False
    judge.number = number
    start = _mix(_mix(np.uint64(judge.seed) + _GOLDEN) + np.uint64(number))
    judge.dice[0].counter = np.int64(start)  # type: ignore[assignment]
    return True


def _make_jitable(function: Callable[..., Any]) -> None:
    """Let compiled code call the function, and every function that it calls by a bare name."""
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if inspect.isfunction(callee) and callee not in _jitable:
            _jitable.add(callee)
            register_jitable(**_OPTIONS)(callee)
            _make_jitable(callee)


overload(rolling.roll, jit_options=_OPTIONS)(lambda dice, sides: _seeded_roll)
_make_jitable(_seeded_roll)


def _toolchain() -> str:
    """All besides the source that machine code depends on."""
    return repr((numba.__version__, np.__version__, sys.version, get_host_cpu_features()))


class Kernel:
    """A ruleset's entry point, compiled when it is first run and then kept on disk."""

    def __init__(self, entry: Entry) -> None:
        _make_jitable(entry)
        self._cache = CodeCache(
            home=Path(os.environ.get("NUMBA_CACHE_DIR") or paths.home() / "cache"),
            root=Path(paths.__file__).parents[1],
            module=entry.__module__,
            toolchain=_toolchain(),
            variant="checked" if numba.config.BOUNDSCHECK else "",
        )
        _cache_folders[entry] = self._cache.folder
        self._entry = numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)

    @property
    def needs_compiling(self) -> bool:
        return not self._entry.signatures and not self._cache.is_sound

    def run(self, battle: Battle, judge: Rows[Referee], first: int, count: int) -> None:
        """Fight battles number `first` onward. Other threads run meanwhile."""
        if not self._entry.signatures:
            with self._cache.in_use():
                self._entry(battle, judge, first, 0)
        self._entry(battle, judge, first, count)


class CacheLocator:
    """Keeps machine code in the kernel's own folder, wherever the program is started from."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def from_function(cls, function: object, source: str) -> "CacheLocator":
        return cls(_cache_folders[function])

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "kernel"


# Through the environment, because Numba reads its settings from there again before it compiles.
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = f"{__name__}.CacheLocator"
numba.config.reload_config()
