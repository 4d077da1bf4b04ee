"""Turns a ruleset's plain functions into cached machine code. The only importer of Numba."""

import inspect
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen, get_host_cpu_features
from numba.extending import lower_builtin, overload, register_jitable, type_callable

from designer import paths
from designer.rules.battle import dice, log
from designer.rules.battle.code_cache import CodeCache
from designer.rules.battle.records import Battle, Rows
from designer.rules.battle.referee import Referee, new_referee
from designer.rules.battle.streams import next_below

# Battles allocate nothing, so reference counting would be pure cost.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}

#: What each call that would ask someone does instead. Numba compares the arguments' names.
_COMPILED_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {
    dice.throw: lambda dice, count, sides, need, why, ship: None,
    dice.next_face: lambda dice, sides: next_below(dice, sides) + 1,
    dice.draw_lot: lambda dice, count, why, ship: next_below(dice, count),
    dice.decide: lambda dice, what, ship, source, proposal: proposal,
}

_jitable: set[object] = {*_COMPILED_FORMS, log.as_row}
_NUMBAS_SET_ENV = JITCPUCodegen.set_env
_helper_names: set[str] = set()
_cache_folders: dict[object, Path] = {}


def compiled_dice(referee: Referee) -> dice.BattleDice:
    """What an entry point passes as the dice: the bare stream, which the forms above read."""
    return referee.dice[0]  # type: ignore[return-value]


def _make_jitable(function: Callable[..., Any]) -> None:
    """Let compiled code call every function that this one calls by a bare name, and so on."""
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if inspect.isfunction(callee) and callee not in _jitable:
            _jitable.add(callee)
            _helper_names.add(callee.__qualname__)
            register_jitable(**_OPTIONS)(callee)
            _make_jitable(callee)


def _substitute(function: Callable[..., Any], form: Callable[..., Any]) -> None:
    overload(function, jit_options=_OPTIONS, strict=False)(lambda *arguments: form)
    _make_jitable(form)


def _lower_event(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """`log.as_row` in machine code, where a tuple of mixed types cannot be looped over."""
    kind, whole = signature.args[0], numba.int64
    row = [context.get_constant(whole, log.kind_number(kind.instance_class))]
    for index, fact in enumerate(kind.types):
        row.append(context.cast(builder, builder.extract_value(arguments[0], index), fact, whole))
    row += [context.get_constant(whole, 0)] * (log.ROW_LENGTH - len(row))
    return context.make_tuple(builder, signature.return_type, row)


for _function, _form in _COMPILED_FORMS.items():
    _substitute(_function, _form)
_ROW = numba.types.UniTuple(numba.int64, log.ROW_LENGTH)
type_callable(log.as_row)(lambda context: lambda happened: _ROW)
lower_builtin(log.as_row, numba.types.BaseNamedTuple)(_lower_event)


class Kernel:
    """A ruleset's entry points, each compiled when it is first run and then kept on disk.

    `fight(battle, referees, first, count)` fights battles. `study(battle, first, count)`, if there
    is one, works out beforehand whatever the captains of those ships will look up; it alone may
    allocate arrays. Other threads run meanwhile.
    """

    def __init__(
        self,
        fight: Callable[[Any, Rows[Referee], int, int], None],
        study: Callable[[Any, int, int], None] | None = None,
    ) -> None:
        processor = numba.config.CPU_NAME or (get_host_cpu_name(), get_host_cpu_features())
        toolchain = (numba.__version__, np.__version__, sys.version, processor)
        self._cache = CodeCache(
            home=Path(os.environ.get("NUMBA_CACHE_DIR") or paths.home() / "cache"),
            root=Path(paths.__file__).parents[1],
            module=fight.__module__,
            toolchain=repr(toolchain),
            variant="checked" if numba.config.BOUNDSCHECK else "",
            shipped=paths.COMPILED,
        )
        self._fight = self._compiled(fight, _OPTIONS)
        self._study = self._compiled(study, _OPTIONS | {"_nrt": True}) if study else None
        self._loaded, self._loading = False, threading.Lock()

    @property
    def needs_compiling(self) -> bool:
        return not self._loaded and not self._cache.can_be_loaded

    def load(self, battle: Battle) -> None:
        """Load or compile the machine code. Call it before anything is run."""
        with self._loading:
            if not self._loaded:
                with self._cache.in_use():
                    fight = _machine_code(self._fight, battle, new_referee(0), 0, 0)
                    study = self._study and _machine_code(self._study, battle, 0, 0)
                self._fight, self._study, self._loaded = fight, study, True

    def study(self, battle: Battle, first: int, count: int) -> None:
        if self._study:
            self._study(battle, first, count)

    def run(self, battle: Battle, referees: Rows[Referee], first: int, count: int) -> None:
        self._fight(battle, referees, first, count)

    def _compiled(self, entry: Callable[..., None], options: dict[str, Any]) -> Any:
        _make_jitable(entry)
        _cache_folders[entry] = self._cache.folder
        return numba.njit(cache=True, nogil=True, **options)(entry)


def _machine_code(dispatcher: Any, *arguments: object) -> Any:
    """The function compiled for arguments like these, without a slow check of each call's types."""
    return dispatcher.compile(tuple(map(numba.typeof, arguments)))


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Leaves a helper unoptimised, since it only ever runs inlined in an entry point.

    Numba would optimise each one with all that it calls, which doubles the time to compile.
    """

    def _optimize_final_module(self) -> None:
        if self.name not in _helper_names:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self.name in _helper_names:
            self._finalized = True
        else:
            super()._finalize_final_module()


def _set_env(codegen: Any, name: str, environment: object) -> None:
    """Tell a function its Python environment, unless it is a helper and so has no address."""
    if codegen._engine.get_global_value_address(name):
        _NUMBAS_SET_ENV(codegen, name, environment)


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


JITCPUCodegen._library_class = _Library
JITCPUCodegen.set_env = _set_env
# Through the environment, because Numba reads its settings from there again before it compiles.
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = f"{__name__}.CacheLocator"
if paths.COMPILED.is_dir():
    # Shipped code uses only what every processor of its family has, and Numba loads code only for
    # the processor that it is set to.
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
numba.config.reload_config()
