"""Logging that never shows the bot's token or a password."""

import logging
import re
import sys
import threading
from types import TracebackType

MASK = "***"

# A token is masked by its shape: bare, and after /bot in a URL, however it is quoted there.
_SECRETS = re.compile(
    r"(?<=/bot)\d[^/\s]*|(?<!\d)\d+(?::|%3A)[\w-]{30,}|(?<=password=)[^&\s]+", re.ASCII
)
_URL_PASSWORD = re.compile(r"(://[^:/\s]*:)\S+(?=@)")

# Below WARNING these print every request, and with it what users wrote.
_TALKATIVE = ("alembic", "celery", "httpcore", "httpx", "kombu", "telegram")


def redact(text: str, token: str = "") -> str:
    if token:
        text = text.replace(token, MASK)
    return _URL_PASSWORD.sub(rf"\1{MASK}", _SECRETS.sub(MASK, text))


class RedactingFormatter(logging.Formatter):
    """Redacts the finished record, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._token)


def configure_logging(level: str, token: str = "") -> None:
    """Send logs, warnings and uncaught exceptions to stderr, redacted."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, None)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, _: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("Uncaught %s", kind.__name__, exc_info=error)
