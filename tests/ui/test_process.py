import asyncio
import platform
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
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


FREEING = """
from pathlib import Path
import numpy as np
from svmcore.ui import process

def resident_pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

process.prepare()
before = resident_pages()
for _ in range(3):
    np.ones((1_700, 1_700))
print(resident_pages() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="about glibc's malloc")
def test_a_freed_kernel_matrix_goes_back_to_the_system():
    kept = subprocess.run([sys.executable, "-c", FREEING], capture_output=True, check=True).stdout
    assert int(kept) < 1_000
