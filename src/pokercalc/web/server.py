"""The app on a production server that listens on loopback only."""

import errno
import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from waitress.server import create_server

from pokercalc.errors import InputError
from pokercalc.web.app import create_app
from pokercalc.web.guards import LARGEST_ADDRESS, LARGEST_REQUEST, LOOPBACK
from pokercalc.web.jobs import MOST_JOBS, Jobs


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use: stop the program that has it, or give another --port") from None
        raise InputError(f"cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}") from None


class Server:
    def __init__(self, port: int) -> None:
        listener = _listen(port)
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        self._jobs = Jobs()
        # A request that waits its turn is no news for the terminal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_app(self._jobs),
            sockets=[listener],
            threads=2 * MOST_JOBS,
            ident="pokercalc",
            max_request_header_size=LARGEST_ADDRESS,
            # Above the app's own limit, so that a file that is too large gets the app's message.
            max_request_body_size=2 * LARGEST_REQUEST,
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        """Ctrl-C ends the block quietly, and with it any long work."""
        try:
            with suppress(KeyboardInterrupt):
                yield
        finally:
            self._jobs.cancel_all()
            self._server.close()

    def answer(self) -> None:
        """Answer requests until Ctrl-C."""
        self._server.run()
