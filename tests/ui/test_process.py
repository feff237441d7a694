import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from tests.ui.app import open_page


def test_a_large_upload_never_touches_the_disk(monkeypatch):
    open_page("data")
    monkeypatch.delattr(tempfile, "TemporaryFile")
    content = b"1,2\n" * 1_000_000

    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
        yield content
        yield b"\r\n--x--\r\n"

    async def receive():
        headers = Headers({"content-type": "multipart/form-data; boundary=x"})
        form = await MultiPartParser(headers, body()).parse()
        return await form["f"].read()

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        assert thread.submit(asyncio.run, receive()).result() == content
