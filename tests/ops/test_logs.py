import subprocess
import sys
from urllib.parse import quote

import pytest

from ops.logs import redact
from tests.rigs.botapi import SECRET, TOKEN


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"POST http://127.0.0.1/bot{TOKEN}/getMe", "POST http://127.0.0.1/bot***/getMe"),
        (f"`{quote(TOKEN)}` was rejected", "`***` was rejected"),
        ("postgresql://me:p@ss/word@db:5432/x", "postgresql://me:***@db:5432/x"),
        ("redis://:hunter2@127.0.0.1:6379/0", "redis://:***@127.0.0.1:6379/0"),
        ("postgresql://db/x?password=hunter2&a=1", "postgresql://db/x?password=***&a=1"),
        ("12:30 http://127.0.0.1:8081 /bot/desk.py", "12:30 http://127.0.0.1:8081 /bot/desk.py"),
    ],
)
def test_secrets_are_masked_and_nothing_else(text, shown):
    assert redact(text) == shown


def test_no_way_to_stderr_shows_the_token():
    program = """
import logging, sys, threading, warnings
from ops.logs import configure_logging
token = sys.argv[1]
configure_logging("DEBUG", token)
def crash(): raise ValueError(token)
logging.getLogger("any").debug("argument %s", token)
warnings.warn(token)
thread = threading.Thread(target=crash); thread.start(); thread.join()
crash()
"""
    run = subprocess.run([sys.executable, "-c", program, SECRET], capture_output=True, text=True)
    assert SECRET not in run.stderr
    assert run.stderr.count("***") == 4
