import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from svmcore import limits
from svmcore.cli import serve


@pytest.fixture
def launched(monkeypatch):
    """The arguments that Streamlit would be started with. Its address lookups are mocks."""
    arguments = []
    monkeypatch.setattr(cli, "main", lambda given, prog_name: arguments.extend(given))
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("an outside host was asked"))
    return arguments


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.mark.parametrize("command", [[], ["serve"], ["--host=127.0.0.1"]])
def test_the_app_is_served_to_this_machine_only(svmlab, launched, monkeypatch, command):
    monkeypatch.setattr(limits, "FILE_MB", 20)
    svmlab(*command)
    assert launched[:2] == ["run", str(serve.app_path())]
    assert {
        "--server.address=127.0.0.1",
        "--server.maxUploadSize=20",
        "--server.showEmailPrompt=false",
        "--browser.gatherUsageStats=false",
    } <= set(launched)


def test_an_unknown_origin_is_refused_without_asking_an_outside_host(svmlab, launched):
    svmlab("serve")
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_an_installed_package_serves_its_own_copy_of_the_app(tmp_path, monkeypatch):
    installed = tmp_path / "svmcore" / "_app" / "app.py"
    installed.parent.mkdir(parents=True)
    installed.touch()
    monkeypatch.setattr(serve, "__file__", str(tmp_path / "svmcore" / "cli" / "serve.py"))
    assert serve.app_path() == installed


def test_a_bad_address_is_named(svmlab, launched):
    assert "65535" in svmlab.refusal("--port", 70000)
    assert "--host must name" in svmlab.refusal("--host", "")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in svmlab.refusal("--port", port)
    assert not launched


def test_the_server_starts_from_any_folder(tmp_path, environment):
    port = free_port()
    settings = {"HOME": str(tmp_path), "STREAMLIT_SERVER_HEADLESS": "true", "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        [sys.executable, "-m", "svmcore.cli", "--port", str(port)],
        cwd=tmp_path,
        env=environment | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            announced = next(line for line in server.stdout if "URL" in line)
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", "/_stcore/health")
            assert connection.getresponse().status == 200
            connection.close()
            server.terminate()
            server.communicate(timeout=60)
        finally:
            server.kill()
    assert announced.split() == ["URL:", f"http://127.0.0.1:{port}"]
