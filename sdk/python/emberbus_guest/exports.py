"""The component's exports, which call the author's listener."""

from __future__ import annotations

import random
import weakref
from collections.abc import Callable, Iterator, Mapping
from typing import NoReturn

from emberbus import Event, EventsDropped, SparkListener, _host

from .bridge import ComponentHost, Err, host
from .discovery import CALLBACKS, is_overridden
from .errors import describe
from .script import Script, from_setting
from .state import State

# `runtime/author/src/python/interpreter.rs` has these too.
SCRIPT_SETTING = "emberbus:script"
LOAD_ERROR = "in the script: "


class Settings(Mapping[str, str]):
    """Notes which settings are read, so that a misspelt one can be reported."""

    def __init__(self, values: dict[str, str], unread: set[str]) -> None:
        self._values, self._unread = values, unread

    def __getitem__(self, key: str) -> str:
        self._unread.discard(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        self._unread.clear()
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(dict(self))


class Exports:
    _state: State

    def __init__(self, built_in: Script | None) -> None:
        self._built_in = built_in
        self._listener = SparkListener()
        for name in CALLBACKS:
            if not hasattr(self, name):
                setattr(self, name, self._event_callback(name))

    def on_start(self, settings: list[tuple[str, str]]) -> None:
        values = dict(settings)
        cls, self._state, random_state = self._built_in or _load(values.pop(SCRIPT_SETTING))
        _host.installed = ComponentHost()
        if random_state:
            random.setstate(random_state)
        _guarded(self._start, cls, values)

    def on_events_dropped(self, dropped: EventsDropped) -> None:
        _guarded(self._listener.on_events_dropped, dropped)

    def on_timer(self, name: str, time: int) -> None:
        _guarded(self._listener.on_timer, name, time)

    def on_stop(self) -> None:
        _guarded(self._listener.on_stop)

    def snapshot(self) -> object:
        return _guarded(self._state.snapshot)

    def restore(self, snapshot: bytes) -> None:
        _guarded(self._state.restore, snapshot)

    def _start(self, cls: type[SparkListener], values: dict[str, str]) -> None:
        self._listener = cls()
        unread = set(values)
        settings = Settings(values, unread)
        try:
            self._listener.on_start(settings)
        finally:
            for name in CALLBACKS:
                if name != "on_start" and not is_overridden(self._listener, name):
                    host.unsubscribe(name.replace("_", "-"))

        # A listener that keeps its settings may read them later.
        kept = weakref.ref(settings)
        del settings
        for key in sorted(unread) if kept() is None else ():
            host.log(host.LogLevel.WARN, f"the setting `{key}` is not used; check its spelling")
        self._state.adopt_listener(self._listener)

    def _event_callback(self, name: str) -> Callable[[int, Event], None]:
        def deliver(event_id: int, event: Event) -> None:
            event._id = event_id
            try:
                getattr(self._listener, name)(event)
            except BaseException as error:
                _fail(error)

        return deliver


def _load(text: str) -> Script:
    """Traps where a build could do better, as that has files and no limits."""
    try:
        return from_setting(text)
    except BaseException as error:
        if isinstance(error, (OSError, MemoryError)):
            host.abort(type(error).__name__)
        raise Err(LOAD_ERROR + describe(error)) from None


def _guarded(function: Callable[..., object], *arguments: object) -> object:
    try:
        return function(*arguments)
    except BaseException as error:
        _fail(error)


def _fail(error: BaseException) -> NoReturn:
    """Makes an exception a counted error, or a trap if the listener cannot just go on."""
    try:
        description = describe(error)
    except Exception:
        description = type(error).__name__
    if isinstance(error, (SystemExit, MemoryError)):
        host.abort(description)
    raise Err(description) from None
