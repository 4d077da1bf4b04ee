"""Keeps compiled rules on disk, and never lets stale or damaged machine code be loaded.

Numba's own cache notices a change in one source file only, and unpickles whatever it finds.
"""

import ast
import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

_SEAL = "checksum"
_FOLDER_NAME = re.compile(r"(?P<module>[\w.]+)-(?P<fingerprint>[0-9a-f]{16})(?P<variant>-\w+)?")


def source_of(root: Path, module: str) -> Path | None:
    """The file of a module under this root, if there is one."""
    stem = root.joinpath(*module.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


def fingerprint(root: Path, module: str, toolchain: str) -> str:
    """A hash of the module and of all that it imports from under the root, however indirectly."""
    sources: dict[str, bytes] = {}
    waiting, seen = [module], {module}
    while waiting:
        name = waiting.pop()
        if path := source_of(root, name):
            sources[name] = path.read_bytes()
            package = path.parent.relative_to(root).parts
            found = set(_imports(ast.parse(sources[name]), package)) - seen
            seen |= found
            waiting += found
    return hashlib.sha256(repr((toolchain, sorted(sources.items()))).encode()).hexdigest()[:16]


def _imports(node: ast.AST, package: tuple[str, ...]) -> Iterator[str]:
    """Every name that might be a module which this code imports."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = package[: len(package) + 1 - node.level] if node.level else ()
        base = ".".join((*parents, *filter(None, [node.module])))
        yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _imports(child, package)


class CodeCache:
    """The folder of one module's machine code. A variant is another build of the same source.

    `shipped` is a home that came with the program. It is copied from, since it may be read-only.
    """

    def __init__(
        self,
        home: Path,
        root: Path,
        module: str,
        toolchain: str,
        variant: str,
        shipped: Path | None = None,
    ) -> None:
        self._root, self._module = root, module
        self._fingerprint = fingerprint(root, module, toolchain)
        self.folder = home / "-".join(filter(None, (module, self._fingerprint, variant)))
        self._shipped = shipped / self.folder.name if shipped else None

    @property
    def is_sound(self) -> bool:
        """Whether it holds machine code, exactly as that was written."""
        return _is_sound(self.folder)

    @property
    def can_be_loaded(self) -> bool:
        return self.is_sound or bool(self._shipped_files())

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Load or compile inside this. Another program that wants the same code waits for it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            if not self.is_sound:
                for file in _code_files(self.folder):
                    file.unlink()
                for file in self._shipped_files():
                    shutil.copyfile(file, self.folder / file.name)
            yield
            if not self.is_sound:
                (self.folder / _SEAL).write_bytes(_checksum(self.folder))
                self._delete_outdated()

    def _shipped_files(self) -> list[Path]:
        return _code_files(self._shipped) if self._shipped and _is_sound(self._shipped) else []

    def _delete_outdated(self) -> None:
        """Delete this module's code from other versions, and that of our modules which are gone."""
        package = self._module.partition(".")[0]
        for folder in self.folder.parent.glob(f"{package}.*"):
            if found := _FOLDER_NAME.fullmatch(folder.name):
                replaced = (
                    found["module"] == self._module and found["fingerprint"] != self._fingerprint
                )
                if replaced or not source_of(self._root, found["module"]):
                    shutil.rmtree(folder, ignore_errors=True)


def _is_sound(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _code_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.nb[ic]"))


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in _code_files(folder):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest().encode()
