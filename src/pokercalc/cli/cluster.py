"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

import click

from pokercalc.errors import InputError

_CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask: install it with pip install "dask[distributed]"') from None
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {str(error).splitlines()[0]}") from None
    with client:
        if not client.nthreads():
            click.echo(f"pokercalc: waiting for a worker to join {address}", err=True)
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, KilledWorker, OSError, ImportError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise click.ClickException(f"the cluster at {address} did not finish the job: {cause}") from None
