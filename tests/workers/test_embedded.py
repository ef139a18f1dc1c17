import threading

from models.request import Request
from storage import jobs, tables
from storage.chats import Address
from tests.rigs.running import rows
from tests.rigs.waiting import until
from tests.rigs.writers import FakeWriter
from workers.embedded import embedded_queue


def add(database, channel, count=1):
    for chat_id in range(count):
        database.write(jobs.add, Address(channel, chat_id), 1, Request("poem", "秋").to_json())


def test_one_ring_drains_the_channel_and_further_rings_do_nothing(settings, sqlite):
    add(sqlite, "there")
    add(sqlite, "here", 10)
    writer = FakeWriter()
    with embedded_queue(settings, sqlite, writer, "here", lambda: None) as ring:
        ring()
        until(lambda: not sqlite.read(jobs.any_open, "here"))
        for _ in range(5):
            ring()
    assert len(writer.orders) == len(rows(sqlite, tables.outbox)) == 10
    assert sqlite.read(jobs.any_open, "there")


def test_a_worker_stopped_at_once_leaves_no_thread(settings, sqlite):
    with embedded_queue(settings, sqlite, FakeWriter(), "here", lambda: None):
        pass
    assert "worker" not in {thread.name for thread in threading.enumerate()}
