import pytest

from bot.telegram import pacing
from tests.rigs.serving import serving


@pytest.fixture
def served(settings, sqlite, writer, monkeypatch):
    """The bot and an embedded worker, with no wait between messages to a private chat."""
    monkeypatch.setattr(pacing, "PRIVATE", pacing.Limit(1000, 1))
    with serving(settings, writer) as running:
        yield running
        writer.go_on.set()
