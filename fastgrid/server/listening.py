"""Starting the server."""

import gc
import socket
from collections.abc import Callable, Sequence

import uvicorn

from fastgrid.core.errors import InputError
from fastgrid.server.app import make_app
from fastgrid.server.connections import Connection
from fastgrid.server.limits import CONNECTIONS, Limits
from fastgrid.server.origins import is_loopback


def serve(host: str, port: int, limits: Limits, origins: Sequence[str], ready: Callable[[str], None]) -> None:
    """Take the port, and accept once the app is loaded. `ready` is given the address."""
    with _bound(host, port) as listener:
        name, number = listener.getsockname()[:2]
        config = uvicorn.Config(
            make_app(limits, origins, host if is_loopback(name) else None),
            http=Connection,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            ws="none",
            limit_concurrency=CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        config.load()
        gc.freeze()
        listener.listen(config.backlog)
        ready(f"http://{f'[{name}]' if ':' in name else name}:{number}/")
        uvicorn.Server(config).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}"
        ) from None
    return listener
