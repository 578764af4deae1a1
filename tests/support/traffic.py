"""Clients that keep asking while something happens to the service."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from typing import NamedTuple

import httpx


class Exchange(NamedTuple):
    target: str
    response: httpx.Response
    seconds: float


@contextmanager
def traffic(servers, targets, clients=2, pause=0.02):
    """Gives the list of exchanges, which grows until the block ends.

    The pause between a client's requests leaves the cores to whatever is being waited for.
    """
    exchanges, done = [], threading.Event()
    deadline = time.monotonic() + 300

    def ask(server):
        for target in cycle(targets):
            if done.wait(pause) or time.monotonic() > deadline:
                return
            started = time.monotonic()
            exchanges.append(Exchange(target, server.get(target), time.monotonic() - started))

    with ThreadPoolExecutor(clients * len(servers)) as threads:
        running = [threads.submit(ask, server) for server in servers * clients]
        try:
            yield exchanges
        finally:
            done.set()
    for client in running:
        client.result()
