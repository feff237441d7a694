"""A poor network between the browser and a server, both on loopback."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, server_port):
        self.delay = 0.0  # seconds, each way
        self.is_up = True
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def drop(self):
        """Cut every connection, losing what is under way, and refuse new ones until `is_up`."""
        self.is_up = False
        while self._sockets:
            _cut(self._sockets.pop())

    def close(self):
        self.drop()
        _cut(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, browser):
        server = socket.socket()
        if not self.is_up or server.connect_ex(("127.0.0.1", self._server_port)):
            _cut(browser, server)
            return
        self._sockets += [browser, server]
        for source, target in [(browser, server), (server, browser)]:
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            under_way = SimpleQueue()
            _in_background(self._take, source, under_way)
            _in_background(self._deliver, under_way, target)

    def _take(self, source, under_way):
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                under_way.put((time.monotonic() + self.delay, chunk))
        under_way.put(None)

    def _deliver(self, under_way, target):
        with suppress(OSError):
            for due, chunk in iter(under_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(chunk)
        _cut(target)


@contextmanager
def relayed(server_port):
    relay = Relay(server_port)
    try:
        yield relay
    finally:
        relay.close()


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _cut(*sockets):
    for end in sockets:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
