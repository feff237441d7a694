"""The recipes in docs/hosting.md, as written there: behind a real nginx, and in a course page."""

import os
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from svmcore.ui.points import Preset
from svmcore.ui.scene import Scene
from svmcore.ui.share import document, link
from svmcore.ui.share.document import Shared
from tests.browser.driving import (
    DESKTOP,
    ROOT,
    centre_of,
    drag,
    free_port,
    point,
    serving,
    settle,
    wait_until_healthy,
)
from tests.browser.sharing import expect_points, link_of, open_scene_file, points_on

SITE = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; {recipe} }}
}}
"""
SCENE = Scene(Preset("blobs", 10, seed=3).points())


def recipe(language):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    [block] = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return block


@contextmanager
def nginx_before(app, folder):
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("no nginx: run `apt-get install nginx-light`")
    port = free_port()
    block = recipe("nginx").replace("8501", str(urlsplit(app.url).port))
    (folder / "nginx.conf").write_text(SITE.format(port=port, recipe=block))
    process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf"])
    try:
        wait_until_healthy(url := f"http://127.0.0.1:{port}/svm", process)
        yield url
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def proxied(browser, tmp_path_factory):
    with serving(base="svm") as app, nginx_before(app, tmp_path_factory.mktemp("nginx")) as url:
        yield url
        assert "Traceback" not in app.log.read_text()


def test_dragging_links_and_3d_under_a_sub_path(proxied, visit):
    page = visit(proxied)
    before = points_on(page)
    drag(page, point(page, 0), 20, -20)
    rows, address = points_on(page), link_of(page)
    assert rows != before
    assert address.startswith(f"{proxied}/margin?s=")

    reader = visit(address)
    assert points_on(reader) == rows
    reader.get_by_role("link", name="Lift", exact=True).click()
    expect(reader.locator("[data-testid=stage][data-frames] canvas").first).to_be_visible()
    reader.wait_for_url(f"{proxied}/lift?s=*")


def test_the_longest_link_gets_through(proxied, visit):
    address = f"{proxied}/primal?s=1."
    page = visit(address.ljust(8_000, "A"))
    expect(page.locator(".st-key-link_notice")).to_contain_text("cut off or changed")


def test_an_upload_above_the_default_size_of_nginx(proxied, visit):
    rows = "".join(f"{k % 97}.125,{k % 89}.5,{'ab'[k % 97 > 40]}\n" for k in range(110_000))
    content = f"height,weight,kind\n{rows}".encode()
    assert len(content) > 2**20
    page = visit(f"{proxied}/data")
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("110,000").first).to_be_visible(timeout=90_000)


@contextmanager
def course_site(folder):
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            # To a browser this is another site than 127.0.0.1, and both are as safe as HTTPS.
            yield f"http://localhost:{site.server_port}"
        finally:
            site.shutdown()


def test_dragging_and_upload_in_another_sites_frame(browser, tmp_path):
    variables = dict(line.split("=") for line in recipe("ini").split())
    with (
        serving(base="svm", env=variables) as app,
        course_site(tmp_path) as course,
        browser.new_context(viewport=DESKTOP | {"height": 900}) as context,
    ):
        frame = recipe("html").replace("https://YOUR-HOST/svm", app.url)
        (tmp_path / "index.html").write_text(frame.replace("TOKEN", link.pack(Shared(SCENE))))
        page = context.new_page()
        page.goto(course)
        [inside] = page.main_frame.child_frames
        assert points_on(inside) == SCENE.points.X.tolist()
        x, y = centre_of(point(inside, 0))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 20, y - 20, steps=4)
        page.mouse.up()
        assert points_on(inside) != SCENE.points.X.tolist()

        open_scene_file(inside, document.write(Shared(Scene())))
        expect_points(inside, Scene().points.X.tolist())
        settle(inside)
