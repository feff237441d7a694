"""A real server and a real browser, for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DESKTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def serving(*options, script=ROOT / "app.py", base="", env=None, port=None):
    """A cold server on loopback."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), *options]
    command += [f"--server.port={port}", "--server.address=127.0.0.1"]
    command += [f"--server.baseUrlPath={base}"] if base else []
    return running(command, script.parent, port, base, env)


@contextmanager
def running(command, folder, port, base="", env=None):
    """The server that `command` starts, once it answers."""
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | (env or {})
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            server = Server(
                f"http://127.0.0.1:{port}/{base}".rstrip("/"), process.pid, Path(log.name)
            )
            wait_until_healthy(server.url, process)
            yield server
        finally:
            process.kill()
            process.wait()


def wait_until_healthy(url, process):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            urllib.request.urlopen(f"{url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"no server came up at {url}")


def chromium_path(playwright):
    """The Chromium on PATH, or Playwright's own, or None."""
    own = playwright.chromium.executable_path
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return found or (own if Path(own).exists() else None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(playwright))


def settle(page):
    """Wait until the board has its answer and the page has caught up."""
    page.locator("[data-testid=board][data-settled=true]").wait_for()
    page.locator("[data-testid=stApp][data-test-script-state=notRunning]").wait_for()


def centre_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.locator(".reach").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point(page, row):
    return page.locator(f"[data-point='{row}']")


def coordinates(page, row):
    return tuple(float(point(page, row).get_attribute(name)) for name in ("data-x", "data-y"))


def readout(page, key):
    return page.locator(f"[data-readout='{key}'] dd")


def drag(page, locator, right, down, release=True):
    x, y = centre_of(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=8)
    if release:
        page.mouse.up()
        settle(page)
