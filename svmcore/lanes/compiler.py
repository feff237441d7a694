"""numba, and its cache on disk. Nothing imports this until a compiled function is first called."""

import contextlib
import inspect
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit
from numba.extending import register_jitable

from svmcore.lanes import INLINED, compiled, instructions  # noqa: F401 (importing it teaches numba)

_lock = threading.Lock()
_dispatchers: dict[Callable[..., Any], Callable[..., Any]] = {}


def machine_code(function: Callable[..., Any]) -> Callable[..., Any]:
    with _lock:
        if function not in _dispatchers:
            while INLINED:
                register_jitable(error_model="numpy", forceinline=True)(INLINED.pop())
            function.__qualname__ += f"_{_edition(function):x}"
            dispatcher = njit(nogil=True, error_model="numpy")(function)
            with contextlib.suppress(RuntimeError):  # no folder is writable: compile in memory
                dispatcher.enable_caching()
            _dispatchers[function] = dispatcher
        return _dispatchers[function]


def _edition(function: Callable[..., Any]) -> int:
    """numba names a cache after its function, and renews it only if that function's file changes.

    This goes in the name, and changes with the lane operations and with the functions it may call.
    """
    callees = (
        each.function for each in function.__globals__.values() if isinstance(each, compiled)
    )
    sources = {*Path(__file__).parent.glob("*.py"), *map(Path, map(inspect.getfile, callees))}
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(sources)))
