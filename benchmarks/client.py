"""A bare HTTP client. httpx costs more than a lookup does, which would flatten every ratio."""

import json
import re
import selectors
import socket
import time
from urllib.parse import urlencode

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def get(route, prefix="/v1", **parameters):
    return (
        f"GET {prefix}/{route}?{urlencode(parameters)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    )


def post(route, **fields):
    return upload(route, json.dumps(fields).encode(), "application/json")


def upload(route, body, kind):
    head = f"POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}"
    return f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


class Connection:
    """To a port on loopback."""

    def __init__(self, server):
        self._address = "127.0.0.1", int(server.address.rpartition(":")[2])
        self.socket, self._idle_since = None, 0

    def send(self, request):
        if time.monotonic() - self._idle_since > 2:  # the server may have closed it by now
            self.close()
            self.socket = socket.create_connection(self._address, timeout=120)
        self.socket.sendall(request)

    def receive(self):
        data = b""
        while b"\r\n\r\n" not in data:
            data += self._read()
        head, body = data.split(b"\r\n\r\n", 1)
        while len(body) < int(_LENGTH.search(head)[1]):
            body += self._read()
        self._idle_since = time.monotonic()
        return int(head[9:12]), body

    def ask(self, request):
        self.send(request)
        status, body = self.receive()
        assert status == 200, body
        return body

    def json(self, request):
        return json.loads(self.ask(request))

    def close(self):
        if self.socket:
            self.socket.close()

    def _read(self):
        if not (data := self.socket.recv(1 << 20)):
            raise ConnectionError("the server closed the connection")
        return data


def exchanges(server, requests, clients):
    """Keeps `clients` requests in flight. Yields each with its status, body and seconds."""
    requests = iter(requests)
    with selectors.DefaultSelector() as waiting:

        def send_next(connection):
            if request := next(requests, None):
                connection.send(request)
                sent = connection, request, time.perf_counter()
                waiting.register(connection.socket, selectors.EVENT_READ, sent)
            else:
                connection.close()

        for _ in range(clients):
            send_next(Connection(server))
        while waiting.get_map():
            ready = waiting.select(120)
            assert ready, "no reply in two minutes"
            for key, _ in ready:
                connection, request, sent = key.data
                waiting.unregister(key.fileobj)
                yield request, *connection.receive(), time.perf_counter() - sent
                send_next(connection)
