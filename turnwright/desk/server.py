"""The desk on waitress, in a thread beside the scheduler."""

import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from waitress import wasyncore
from waitress.server import create_server

from resolver.text import Catalogue, Language, Text
from turnwright.desk.app import create_app
from turnwright.desk.keys import load_keys
from turnwright.desk.security import MAX_REQUEST_BYTES, is_loopback, listens_everywhere
from turnwright.errors import TurnwrightError
from turnwright.workspace import Workspace

say = Catalogue(__file__)

USUAL_PORT = 8470
_THREADS = 8
# On Windows a port that another program holds for itself is "access denied".
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


@dataclass(frozen=True, slots=True)
class Served:
    url: str
    login_link: str = field(repr=False)
    remarks: tuple[Text, ...] = ()  # for whoever started it


@contextmanager
def serving(
    workspace: Workspace, language: Language | None = None, port: int | None = None
) -> Iterator[Served]:
    """`port` overrides the config's; 0 is any free one."""
    settings = workspace.config.desk
    app = create_app(workspace, language)
    listener, remarks = _listen(workspace, port)
    if not is_loopback(settings.host) and not settings.public_url.startswith("https:"):
        remarks.append(say("not_encrypted"))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, socket.socket] = {}
    # Below waitress's own limit a request gets the desk's page, which says what to do.
    server: Any = create_server(
        app, channels, sockets=[listener], threads=_THREADS, max_request_body_size=2 * MAX_REQUEST_BYTES
    )
    thread = threading.Thread(target=server.run, name="desk", daemon=True)
    thread.start()
    url = settings.public_url or _address(settings.host, listener.getsockname()[1])
    try:
        yield Served(url, f"{url}/login?token={quote(load_keys(workspace.data).token)}", tuple(remarks))
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(timeout=5)


def announce(desk: Served, tell: Callable[[Text], None], *, browse: bool) -> None:
    for remark in desk.remarks:
        tell(remark)
    tell(Text.same(f"Desk: {desk.login_link}"))  # scripts look for this line, in either language
    if browse and _has_windows():
        threading.Thread(target=webbrowser.open, args=[desk.login_link], daemon=True).start()


def _has_windows() -> bool:
    """Without them, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    )


def _listen(workspace: Workspace, option: int | None) -> tuple[socket.socket, list[Text]]:
    """A port that the GM named is theirs or nothing; the usual one gives way to any."""
    host, config = workspace.config.desk.host, workspace.config_path.absolute()
    port = workspace.config.desk.port if option is None else option
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family), []
    except OSError as error:
        if error.errno not in _TAKEN:
            raise TurnwrightError(
                say("cannot_listen", host=host, cause=error.strerror, path=config)
            ) from None
        if port is not None:
            advice = say("port_of_config" if option is None else "port_of_option", port=port, path=config)
            raise TurnwrightError(say("port_taken", port=port, advice=advice)) from None
    return _listen(workspace, 0)[0], [say("usual_port_taken", port=USUAL_PORT)]


def _address(host: str, port: int) -> str:
    if listens_everywhere(host):
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
