"""Private Redis and PostgreSQL servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.rigs.waiting import until

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _program(name, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


class RedisServer:
    """Keeps nothing, so that it restarts empty."""

    def __init__(self, folder):
        self._port = free_port()
        self._command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(self._port)]
        self._command += ["--save", "", "--dir", str(folder)]
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        self._process = subprocess.Popen(self._command, **QUIET)
        until(self._listens)

    def close(self):
        self._process.kill()
        self._process.wait()

    def _listens(self):
        assert self._process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


@contextmanager
def postgres():
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, server = _program("initdb", *folders), _program("postgres", *folders)
    port = free_port()
    url = f"postgresql://shilian@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory() as data:
        run_as = {"cwd": data}
        if os.geteuid() == 0:  # which PostgreSQL refuses
            run_as["user"] = "nobody"
            shutil.chown(data, "nobody")
        options = ["-U", "shilian", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", data, *options], check=True, capture_output=True, **run_as)
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen([server, "-D", data, *options], **QUIET, **run_as) as process:
            try:
                until(lambda: _answers(url))
                yield url
            finally:
                process.send_signal(signal.SIGQUIT)


def empty(url):
    with psycopg.connect(url) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def _answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True
