"""A Dask scheduler, or with an address a worker, that listens on loopback only."""

import asyncio
import os
import sys
from threading import Thread

from distributed import Scheduler, Worker


class WithoutDashboard:
    def start_http_server(self, *_, **__):
        """Dask opens a web port even when its dashboard is switched off."""


class LoopbackScheduler(WithoutDashboard, Scheduler):
    pass


class LoopbackWorker(WithoutDashboard, Worker):
    pass


async def serve(*scheduler):
    options = {"host": "127.0.0.1", "port": 0, "dashboard": False}
    if scheduler:
        node = LoopbackWorker(*scheduler, nthreads=1, **options)
    else:
        node = LoopbackScheduler(**options)
    async with node:
        print(node.address, flush=True)
        await node.finished()


def leave_with_the_tests():
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    Thread(target=leave_with_the_tests, daemon=True).start()
    asyncio.run(serve(*sys.argv[1:]))
