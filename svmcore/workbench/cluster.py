"""Sending tuning's jobs to a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from svmcore.errors import InputError

_SECONDS_TO_CONNECT = 10


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Within this block, `tune` runs its grid on the workers of the scheduler at `address`."""
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("workbench.no_dask") from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("workbench.no_scheduler", address=address, reason=str(error)) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            client.run(_load_search)
        except (TimeoutError, ImportError) as error:
            raise InputError("workbench.no_workers", address=address, reason=str(error)) from error
        try:
            with parallel_config(backend="dask", client=client, n_jobs=-1):
                yield
        except (CancelledError, OSError) as error:
            raise InputError("workbench.cluster_lost", address=address) from error


def _load_search() -> None:
    """Fails at once, and not in the middle of a search, on a worker that lacks this package."""
    import svmcore.workbench.search  # noqa: F401
