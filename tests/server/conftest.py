import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "fastgrid", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        finally:
            process.send_signal(signal.SIGINT)
            try:
                said = process.communicate(timeout=10)[1]
            finally:
                process.kill()
    assert (process.returncode, "Traceback" in said) == (130, False), said


@pytest.fixture(scope="package")
def address():
    with serving() as url:
        yield url


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as made:
        yield made
