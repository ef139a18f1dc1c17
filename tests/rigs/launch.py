"""`python -m tests.rigs.launch COMMAND` runs a service with the fake writer."""

import sys

from ops.errors import ServiceError
from ops.settings import load_settings
from shilian import services
from tests.rigs.writers import FakeWriter


def load(settings):
    if settings.device != "auto":
        raise ServiceError("No such device.")
    return FakeWriter()


if __name__ == "__main__":
    command = sys.argv[1]
    try:
        getattr(services, command)(load_settings(), *([] if command == "bot" else [load]))
    except ServiceError as error:
        sys.exit(str(error))
