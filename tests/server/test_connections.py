"""Who may connect, and for how long."""

import asyncio
import threading

import uvicorn

from fastgrid import single
from fastgrid.server import connections, routes
from fastgrid.server.app import make_app
from fastgrid.server.limits import Limits

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"


def with_server(visit):
    """Run `visit(connect)` against a server that has eight places."""

    async def main():
        config = uvicorn.Config(
            make_app(Limits()), port=0, http=connections.Connection, limit_concurrency=8, log_config=None
        )
        server = uvicorn.Server(config)
        task, links = asyncio.create_task(server.serve()), []
        while not server.started:
            await asyncio.sleep(0.01)

        async def connect(sent):
            links.append(link := await asyncio.open_connection(*server.servers[0].sockets[0].getsockname()))
            link[1].write(sent)
            return link

        try:
            await asyncio.wait_for(visit(connect), 30)
        finally:
            for _, writer in links:
                writer.close()
            server.should_exit = True
            await task

    asyncio.run(main())


def test_a_connection_that_completes_no_request_is_closed(monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.2)

    async def visit(connect):
        for reader, _ in [await connect(sent) for sent in (b"", b"GET /hea")]:
            assert await reader.read() == b""
        reader, writer = await connect(
            b"POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n"
        )
        await asyncio.sleep(0.5)  # a request that is under way stays
        writer.write(b"{}")
        assert b" 400 " in await reader.readuntil(b"}")
        writer.write(b"GET /hea")
        assert await reader.read() == b""

    with_server(visit)


def test_idle_connections_make_way(monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS", 8)

    async def visit(connect):
        for _ in range(12):
            await connect(b"")
        reader, _ = await connect(HEALTH)
        assert b" 200 " in await reader.readline()

    with_server(visit)


def test_the_jit_never_runs_on_the_event_loop(monkeypatch):
    threads, solve = [], single.solve
    monkeypatch.setattr(routes, "why_not_prebuilt", lambda: "there is no library")
    monkeypatch.setattr(
        single, "solve", lambda *a, **k: threads.append(threading.get_ident()) or solve(*a, **k)
    )

    async def visit(connect):
        body = b'{"rows":[[1]],"columns":[[1]]}'
        reader, _ = await connect(
            b"POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 30\r\n\r\n" + body
        )
        assert b" 200 " in await reader.readline()

    with_server(visit)
    assert threads and threading.get_ident() not in threads
