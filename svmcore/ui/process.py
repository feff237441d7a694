"""Settings of the server's whole process that Streamlit's configuration does not reach."""

from functools import cache

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits


@cache
def prepare() -> None:
    stay_off_the_network()
    _keep_uploads_off_the_disk()
    _use_one_blas_thread()


def stay_off_the_network() -> None:
    """On a request from an unknown origin, Streamlit asks outside hosts for its own address."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def _keep_uploads_off_the_disk() -> None:
    """An upload of over 1 MB would pass through a temporary file. Streamlit caps the size."""
    MultiPartParser.spool_max_size = 0  # never roll over


def _use_one_blas_thread() -> None:
    """A lesson's matrices are small: more threads only spin on cores that other visitors need."""
    import scipy.linalg  # noqa: F401 (its own BLAS must be loaded to be limited)

    threadpool_limits(1, user_api="blas")
