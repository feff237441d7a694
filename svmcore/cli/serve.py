"""`svmlab serve`: start the app."""

import socket
from argparse import Namespace
from pathlib import Path

from svmcore import limits
from svmcore.errors import InputError

_EVERY_INTERFACE = ("0.0.0.0", "::")


def run(options: Namespace) -> None:
    _check_address(options.host, options.port)
    from streamlit.web.cli import main

    from svmcore.ui.process import stay_off_the_network

    stay_off_the_network()  # also for requests that come before the first visitor
    main(streamlit_arguments(options.host, options.port), prog_name="streamlit")


def streamlit_arguments(host: str, port: int | None) -> list[str]:
    """Streamlit finds the rest of its settings in the .streamlit folder beside app.py."""
    settings = {
        "server.address": host,
        "server.port": port,
        "server.showEmailPrompt": "false",
        "server.maxUploadSize": limits.FILE_MB,
        "browser.serverAddress": "localhost" if host in _EVERY_INTERFACE else host,
        "browser.gatherUsageStats": "false",
    }
    flags = [f"--{name}={value}" for name, value in settings.items() if value is not None]
    return ["run", str(app_path()), *flags]


def app_path() -> Path:
    package = Path(__file__).resolve().parents[1]
    installed = package / "_app" / "app.py"
    return installed if installed.is_file() else package.parent / "app.py"


def _check_address(host: str, port: int | None) -> None:
    """Streamlit's own answer to a bad address is a traceback."""
    if not host:  # to a socket this means every interface
        raise InputError("cli.empty_host")
    if port is not None and not 1 <= port <= 65535:
        raise InputError("cli.bad_port", value=port)
    try:
        family = socket.getaddrinfo(host, None)[0][0]
        socket.create_server((host, port or 0), family=family).close()
    except (OSError, UnicodeError) as error:
        address = f"{host}:{port}" if port else host
        raise InputError("cli.cannot_listen", address=address, reason=str(error)) from error
