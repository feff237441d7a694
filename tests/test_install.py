"""The app as others get it: installed from a wheel, or run from requirements.txt alone."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv

import psutil
import pytest

from svmcore.ui.shell import PAGES
from tests.browser.driving import ROOT, free_port, running
from tests.protocol import connected


def copy_of_source(folder):
    """Only the files that .dockerignore lets into an image."""
    for name in re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__py*"))
        else:
            shutil.copy(ROOT / name, folder / name)
    return folder


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def assert_serves_the_app(server):
    for page in PAGES:
        with connected(server.url) as tab:
            tab.open(page)
            assert (tab.page, tab.errors) == (page, [])
            assert tab.session.custom_theme.light.primary_color == "#34568b"
            assert b"export function render" in tab.fetch(tab.data_of("keeper")["module"])
    assert "Traceback" not in server.log.read_text()


def docker_health_check(port, base):
    written = re.search(r"HEALTHCHECK .*?CMD (\[.*?\])\n", (ROOT / "Dockerfile").read_text(), re.S)
    _, *arguments = json.loads(written[1].replace("\\\n", "").replace("8501", str(port)))
    variables = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": base}
    return subprocess.run([sys.executable, *arguments], env=variables, capture_output=True)


def test_the_wheel_serves_the_app_from_any_folder_on_loopback_only(tmp_path):
    source, site, elsewhere = copy_of_source(tmp_path / "source"), tmp_path / "site", tmp_path / "x"
    elsewhere.mkdir()
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
    shutil.rmtree(source)
    [wheel] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", site, wheel)

    port = free_port()
    variables = {"PYTHONPATH": str(site), "STREAMLIT_SERVER_BASE_URL_PATH": "svm"}
    command = [site / "bin" / "svmlab", "--port", str(port)]
    assert docker_health_check(port, "svm").returncode == 1
    with running(command, elsewhere, port, "svm", variables) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert [tuple(s.laddr) for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", port)]
        assert_serves_the_app(server)
        assert docker_health_check(port, "svm").returncode == 0
    assert list(elsewhere.iterdir()) == []


@pytest.mark.clean_install
def test_requirements_alone_run_the_app_and_so_does_a_git_url(tmp_path):
    source, programs = copy_of_source(tmp_path / "source"), tmp_path / "venv" / "bin"
    venv.create(programs.parent, with_pip=True)
    run(programs / "pip", "install", "--quiet", "-r", "requirements.txt", cwd=source)
    port = free_port()
    command = [programs / "streamlit", "run", "app.py", "--server.address=127.0.0.1"]
    with running([*command, f"--server.port={port}"], source, port, env={"PYTHONPATH": ""}) as app:
        assert_serves_the_app(app)

    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Release"]):
        run("git", *step, cwd=source)
    run(programs / "pip", "install", "--quiet", f"git+{source.as_uri()}")
    shutil.rmtree(source)
    port = free_port()
    command = [programs / "svmlab", "--port", str(port)]
    with running(command, tmp_path, port, env={"PYTHONPATH": ""}) as app:
        assert_serves_the_app(app)
