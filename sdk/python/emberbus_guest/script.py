"""Loads the author's script: while its component is built, or at an interpreter's start."""

from __future__ import annotations

import gc
import importlib
import json
import random
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from emberbus import SparkListener

from . import archive, discovery, native
from .archive import Archive, Authored, Source
from .errors import BuildError
from .state import ENTRY, State


class Script(NamedTuple):
    listener_class: type[SparkListener]
    state: State
    # None unless the top-level code has seeded `random`.
    random_state: tuple[Any, ...] | None


class AuthorsModules(Archive):
    def __init__(self, modules: dict[str, archive.Module], state: State) -> None:
        super().__init__(modules)
        self._state = state
        self.is_built = False

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.is_built:
            self._state.adopt_module(module)


def use_folder(folder: Path) -> None:
    """Imports from what `emberbus` laid out. Packages have files for now, to read their data."""
    sys.path[:] = [str(folder / "packages")]
    sys.meta_path.insert(-1, archive.standard_library(folder / "stdlib"))


def leave_folder(folder: Path) -> None:
    """Readies the imports of later, when there are no files."""
    root = folder / "packages"
    packages: dict[str, archive.Module] = {
        name: Source(is_package, root / file, str(root / file))
        for name, is_package, file in archive.modules_in(archive.files_in(root))
        if name not in sys.modules
    }
    sys.meta_path.remove(PathFinder)
    sys.meta_path.append(Archive(packages))
    sys.path.clear()
    _freeze()


def from_folder(folder: Path) -> Script:
    own = folder / "own"
    sources = {file: (own / file).read_bytes() for file in archive.files_in(own)}
    return _load(json.loads((folder / "plan.json").read_bytes()), sources)


def from_setting(text: str) -> Script:
    """Each character of a source stands for a byte, as a file chooses its own encoding."""
    plan, sources = json.loads(text)
    return _load(plan, {file: source.encode("latin-1") for file, source in sources.items()})


def _load(plan: dict[str, Any], sources: dict[str, bytes]) -> Script:
    own = _authors_modules(sources, plan["entry"], plan["modules"])
    state = State(frozenset(own))
    authors = AuthorsModules(own, state)
    native.LEFT_OUT.update(plan["native"])
    sys.meta_path.insert(0, authors)

    entry = ModuleType(ENTRY)
    entry.__file__ = plan["entry"]
    sys.modules[ENTRY] = entry
    if (stem := Path(plan["entry"]).stem) in plan["modules"]:
        sys.modules[stem] = entry
    unseeded = random.getstate()
    authors.exec_module(entry)
    sys.meta_path.append(_import_ahead(plan["imports"]))
    authors.is_built = True

    cls = discovery.listener_class(entry)
    state.adopt_script(cls)
    _freeze()
    return Script(cls, state, None if random.getstate() == unseeded else random.getstate())


def _freeze() -> None:
    """The collector then never visits what is there by now, which would cost an event its fuel."""
    gc.collect()
    gc.freeze()


def _authors_modules(
    sources: dict[str, bytes], entry: str, imported: list[str]
) -> dict[str, archive.Module]:
    modules: dict[str, archive.Module] = {ENTRY: Authored(False, sources[entry], entry)}
    for name, is_package, file in archive.modules_in(sources):
        if name not in imported or file == entry:
            continue
        if name in sys.modules:
            shown_as = file if file in sources else Path(file).parent
            raise BuildError(f"{shown_as} hides the module `{name}`, which is in use; rename it")
        modules[name] = Authored(is_package, sources.get(file, b""), file)
    return modules


def _import_ahead(names: list[str]) -> native.Unusable:
    """Imports now what functions import later, which spares their fuel."""
    unusable = native.Unusable()
    for name in names:
        package, _, member = name.rpartition(".")
        try:
            if not (package and hasattr(importlib.import_module(package), member)):
                importlib.import_module(name)
        except (Exception, SystemExit) as error:
            # The author's own import will fail too, where it may be expected to.
            if cause := native.cause_of(error):
                unusable.causes[name] = cause
    return unusable
