"""Importers that need no files."""

from __future__ import annotations

import linecache
import marshal
import zlib
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path, PurePath
from types import CodeType, ModuleType
from typing import Protocol


def modules_in(files: Iterable[str]) -> Iterator[tuple[str, bool, str]]:
    """Each module's name, whether it is a package, and its source, which a package may lack."""
    paths = {PurePath(file) for file in files}
    folders = {folder for path in paths for folder in path.parents if folder.parts}
    for path in sorted(paths | folders):
        if path in folders:
            yield ".".join(path.parts), True, str(path / "__init__.py")
        elif path.suffix == ".py" and path.stem != "__init__":
            yield ".".join(path.with_suffix("").parts), False, str(path)


def files_in(root: Path) -> list[str]:
    return [str(path.relative_to(root)) for path in root.rglob("*") if path.is_file()]


class Module(Protocol):
    is_package: bool

    def code(self) -> CodeType: ...


class Compiled:
    """Compressed bytecode."""

    def __init__(self, is_package: bool, packed: bytes) -> None:
        self.is_package, self._packed = is_package, packed

    def code(self) -> CodeType:
        code: CodeType = marshal.loads(zlib.decompress(self._packed))
        return code


class Source:
    """Compressed source, for the many modules of a package that are never imported."""

    def __init__(self, is_package: bool, file: Path, shown_as: str) -> None:
        self.is_package, self._shown_as = is_package, shown_as
        self._packed = zlib.compress(file.read_bytes() if file.is_file() else b"", 1)

    def code(self) -> CodeType:
        return compile(zlib.decompress(self._packed), self._shown_as, "exec", dont_inherit=True)


class Authored:
    """A module of the author's: checked before any of it runs, and quoted in tracebacks."""

    def __init__(self, is_package: bool, source: bytes, shown_as: str) -> None:
        self.is_package = is_package
        self._code = compile(source, shown_as, "exec", dont_inherit=True)
        lines = [line + "\n" for line in decode_source(source).split("\n")]
        linecache.cache[shown_as] = (len(source), None, lines, shown_as)

    def code(self) -> CodeType:
        return self._code


class Archive:
    """Finds and loads the modules in a table."""

    def __init__(self, modules: dict[str, Module]) -> None:
        self.modules = modules

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        is_package = self.modules[name].is_package
        origin = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        spec = ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.modules[module.__name__].code(), vars(module))


def standard_library(pack: Path) -> Archive:
    with pack.open("rb") as file:
        file.readline()
        return Archive({name: Compiled(*entry) for name, entry in marshal.load(file).items()})
