"""Makes up for whatever was lost: a ring, a worker, a word to the sender."""

import logging
import time
from collections.abc import Callable

from ops.settings import Settings
from storage import jobs, outbox, receipts
from storage.database import UNAVAILABLE, Database, cause

log = logging.getLogger(__name__)

KEEP_SECONDS = 2 * 86400  # Telegram may deliver an update again for one day
PRUNE_SECONDS = 3600


class Sweeper:
    """Runs beside the sender, so that a request is apologised for even with no worker alive."""

    def __init__(self, settings: Settings, database: Database, ring: Callable[[], None]) -> None:
        self.interval = settings.lease_seconds / 5
        self._wait = settings.wait_seconds
        self._database = database
        self._ring = ring
        self._started = time.time()
        self._pruned = 0.0

    def sweep(self) -> None:
        try:
            self._sweep(time.time())
        except UNAVAILABLE as error:
            log.warning("The database is unavailable: %s", cause(error))

    def _sweep(self, now: float) -> None:
        # What waited through an outage of the whole service gets its full wait again.
        expire_before = now - self._wait if now - self._started > self._wait else 0
        self._database.write(jobs.sweep, expire_before)
        if self._database.read(jobs.any_queued):
            self._ring()
        if now - self._pruned > PRUNE_SECONDS:
            self._database.write(receipts.prune, now - KEEP_SECONDS)
            self._database.write(outbox.prune, now - KEEP_SECONDS)
            self._pruned = now
