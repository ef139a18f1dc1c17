"""`python -m tests.rigs.launch COMMAND` runs a service with the fake writer."""

import sys
from pathlib import Path

from ops.errors import ServiceError
from ops.settings import load_settings
from shilian import services
from tests.rigs.writers import FakeWriter


def load(device):
    if device != "auto":
        raise RuntimeError("no such device\nand a long explanation")
    writer = FakeWriter()
    if Path("go_on").exists():
        writer.go_on.set()
    return writer


if __name__ == "__main__":
    command = sys.argv[1]
    try:
        getattr(services, command)(load_settings(), *([] if command == "bot" else [load]))
    except ServiceError as error:
        sys.exit(str(error))
