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
    """The folder of one module's machine code. A variant is another build of the same source."""

    def __init__(self, home: Path, root: Path, module: str, toolchain: str, variant: str) -> None:
        self._root, self._module = root, module
        self._fingerprint = fingerprint(root, module, toolchain)
        self.folder = home / "-".join(filter(None, (module, self._fingerprint, variant)))
        self._seal = self.folder / "checksum"

    @property
    def is_sound(self) -> bool:
        """Whether it holds machine code, exactly as that was written."""
        try:
            return self._seal.read_bytes() == self._checksum()
        except OSError:
            return False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Load or compile inside this. Another program that wants the same code waits for it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            if not self.is_sound:
                for file in self._code_files():
                    file.unlink()
            yield
            if not self.is_sound:
                self._seal.write_bytes(self._checksum())
                self._delete_outdated()

    def _code_files(self) -> list[Path]:
        return sorted(self.folder.glob("*.nb[ic]"))

    def _checksum(self) -> bytes:
        digest = hashlib.sha256()
        for file in self._code_files():
            digest.update(file.name.encode() + file.read_bytes())
        return digest.hexdigest().encode()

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
