"""Settings of the server's whole process that Streamlit's configuration does not reach."""

import ctypes
import platform
from functools import cache

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGE_BLOCK = 4 << 20


@cache
def prepare() -> None:
    stay_off_the_network()
    _keep_uploads_off_the_disk()
    _give_back_large_blocks()
    _use_one_blas_thread()


def stay_off_the_network() -> None:
    """On a request from an unknown origin, Streamlit asks outside hosts for its own address."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def _keep_uploads_off_the_disk() -> None:
    """An upload of over 1 MB would pass through a temporary file. Streamlit caps the size."""
    MultiPartParser.spool_max_size = 0  # never roll over


def _give_back_large_blocks() -> None:
    """Left alone, glibc learns to keep up to 64 MB of freed kernel matrices for each thread."""
    if platform.libc_ver()[0] == "glibc":
        for threshold in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE_BLOCK)


def _use_one_blas_thread() -> None:
    """A lesson's matrices are small: more threads only spin on cores that other visitors need."""
    import scipy.linalg  # noqa: F401 (its own BLAS must be loaded to be limited)

    threadpool_limits(1, user_api="blas")
