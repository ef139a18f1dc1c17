"""The bot in a terminal: the same grammar, queue and database, one request at a time."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from bot import desk
from bot.desk import Effect, Event
from bot.notices import NOTICES, text_of
from storage import jobs, outbox
from storage.chats import Address
from storage.database import Database
from storage.outbox import Delivery, Outgoing
from storage.ratings import SCORES
from workers.sweeper import Sweeper

PROMPT = "> "


class Terminal:
    def __init__(
        self,
        database: Database,
        channel: str,
        ring: Callable[[], None],
        replied: threading.Event,
        sweeper: Sweeper,
    ) -> None:
        self._database = database
        self._address = Address(channel, chat_id=0)
        self._ring = ring
        self._replied = replied
        self._sweeper = sweeper
        self._interactive = sys.stdin.isatty()
        self._last_result: int | None = None

    def run(self) -> None:
        """Answer each line before reading the next, to the end of the input."""
        self._hint("welcome")
        for number, line in enumerate(self._lines()):
            event = Event(str(number), self._address, person_id=0)
            if line.isdecimal() and len(line) <= 2:
                _say(self._rate(event, int(line)))
            elif line:
                self._ask(event, line.replace("\\n", "\n"))

    def _lines(self) -> Iterator[str]:
        if self._interactive:
            with suppress(ImportError):  # Windows edits lines without it
                import readline  # noqa: F401  # lets Backspace erase a whole hanzi
        with suppress(EOFError):
            while True:
                yield input(PROMPT if self._interactive else "").removeprefix("\ufeff").strip()

    def _rate(self, event: Event, score: int) -> str:
        if self._last_result is None:
            return NOTICES["nothing_to_rate"]
        if score not in SCORES:
            return NOTICES["bad_score"]
        return desk.take_rating(self._database, event, self._last_result, score)

    def _ask(self, event: Event, text: str) -> None:
        if desk.take_text(self._database, event, text) is Effect.JOB:
            self._ring()
        while self._database.read(jobs.any_open, self._address.channel):
            if not self._replied.wait(self._sweeper.interval):
                self._sweeper.sweep()
            self._replied.clear()
        while messages := self._database.read(outbox.heads, self._address.channel):
            self._show(messages[0])

    def _show(self, message: Outgoing) -> None:
        _say(text_of(message))
        self._database.write(outbox.close, message.id, Delivery.SENT)
        if message.result_id:
            self._last_result = message.result_id
            self._hint("how_to_rate")

    def _hint(self, notice: str) -> None:
        if self._interactive:
            _say(NOTICES[notice])


def _say(text: str) -> None:
    print(text, end="\n\n", flush=True)  # noqa: T201
