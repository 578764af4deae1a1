"""A loopback relay that can forget its connections without a word, as a NAT does."""

import socket
import threading
from contextlib import contextmanager, suppress


@contextmanager
def relay(port):
    """Gives its own port, and a function that silences every connection made so far."""
    sockets, silenced = [], set()

    def carry(source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in silenced:
                    target.sendall(data)

    def accept(listener):
        with suppress(OSError):
            while True:
                pair = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                sockets.extend(pair)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener,), daemon=True).start()
        try:
            yield listener.getsockname()[1], lambda: silenced.update(sockets)
        finally:
            for each in (listener, *sockets):
                with each, suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
