"""The module that componentize-py imports. `emberbus` has laid out the folder `/0`.

If that has no script, the component is an interpreter, which gets one among its settings.
"""

from __future__ import annotations

import io
import logging
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from . import bridge, errors, script
from .exports import Exports

FOLDER = Path("/0")
# What formatting a traceback and other everyday calls import on first use.
PRELOADED = ("_strptime", "ast", "heapq", "textwrap", "unicodedata")


class Output(io.RawIOBase):
    """A standard stream, which the script may hold on to. While building, it goes to a file."""

    while_building: io.FileIO | None = None

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        descriptor = self.while_building.fileno() if self.while_building else self._descriptor
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        return len(data)


def _unbuffered(descriptor: int) -> io.TextIOWrapper[Any]:
    stream: Any = Output(descriptor)
    return io.TextIOWrapper(stream, "utf-8", "backslashreplace", write_through=True)


def _build() -> Exports:
    sys.dont_write_bytecode = True
    sys.stdout, sys.stderr = _unbuffered(1), _unbuffered(2)
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[bridge.LogHandler()])
    bridge.use_sdk_records()
    for name in PRELOADED:
        import_module(name)

    script.use_folder(FOLDER)
    built_in = script.from_folder(FOLDER) if (FOLDER / "plan.json").exists() else None
    script.leave_folder(FOLDER)
    return Exports(built_in)


with io.FileIO(FOLDER / "printed.txt", "w") as Output.while_building:
    try:
        _exports = _build()
    except BaseException as error:
        (FOLDER / "error.txt").write_text(errors.describe(error), encoding="utf-8")
        raise ImportError("the listener cannot be built") from None
Output.while_building = None


def SparkListener() -> Exports:  # noqa: N802
    """The runtime calls this, by the name of the exported interface, for each of its functions."""
    return _exports
