"""A short job in a process of its own spends more time on its imports than on its work."""

import atexit
import gc
import sys


class _RefusePandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def hurry() -> None:
    """This changes the whole process, so it is not for one that others share."""
    # Imports make many objects and little garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    import pyarrow as pa

    # Arrow imports pandas on first use, to know its types. Refused once, it does without.
    sys.meta_path.insert(0, refusal := _RefusePandas())
    pa.array([])
    sys.meta_path.remove(refusal)
