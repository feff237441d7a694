"""numba, and its cache on disk. Nothing imports this until a compiled function is first called."""

import contextlib
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit
from numba.extending import register_jitable

from svmcore.lanes import INLINED, instructions  # noqa: F401 (importing it teaches numba)

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_EDITION = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))

_lock = threading.Lock()
_dispatchers: dict[Callable[..., Any], Callable[..., Any]] = {}


def machine_code(function: Callable[..., Any]) -> Callable[..., Any]:
    with _lock:
        if function not in _dispatchers:
            while INLINED:
                register_jitable(error_model="numpy", forceinline=True)(INLINED.pop())
            # numba names the cache after the function, and renews it only when the function's own
            # file changes. This renews it when the lane operations change too.
            function.__qualname__ += f"_{_EDITION:x}"
            dispatcher = njit(nogil=True, error_model="numpy")(function)
            with contextlib.suppress(RuntimeError):  # no folder is writable: compile in memory
                dispatcher.enable_caching()
            _dispatchers[function] = dispatcher
        return _dispatchers[function]
