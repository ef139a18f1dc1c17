import threading

import pytest

from models.request import Request
from ops.settings import Settings
from storage import jobs, tables
from storage.chats import Address
from tests.rigs.running import rows
from tests.rigs.waiting import until
from tests.rigs.writers import REFUSAL, FakeWriter
from workers.bench import Bench
from workers.sweeper import Sweeper


@pytest.fixture
def bench(sqlite):
    settings = Settings(_env_file=None, lease_seconds=0.2)
    bench = Bench(
        "a", sqlite, FakeWriter(), settings, lambda: None, lambda _: None, threading.Event()
    )
    yield bench
    bench.writer.go_on.set()


def add(database, *topics, chat_id=1):
    for topic in topics:
        database.write(jobs.add, Address("here", chat_id), 1, Request("poem", topic).to_json())


def start(bench):
    thread = threading.Thread(target=bench.work)
    thread.start()
    until(lambda: bench.writer.orders and bench.writer.orders[-1].request.topic == "等待")
    return thread


def test_each_job_gets_one_outcome_and_a_crash_harms_no_batch_mate(bench, sqlite):
    add(sqlite, "崩溃", "秋", "超时", "拒绝")
    for _ in range(6):
        bench.work()
    assert [(job.state, job.attempts) for job in rows(sqlite, tables.jobs)] == [
        ("failed", jobs.MAX_ATTEMPTS),
        ("done", 1),
        ("timed_out", 1),
        ("refused", 1),
    ]
    replies = [m.result_id or m.apology or m.text for m in rows(sqlite, tables.outbox)]
    assert replies == [1, "timed_out", REFUSAL, "failed"]


def test_seeds_are_fresh_and_stored_and_a_chat_avoids_only_its_own_pieces(bench, sqlite):
    add(sqlite, "秋", "秋")
    add(sqlite, "秋", chat_id=2)
    bench.work()
    seeds = [order.seed for order in bench.writer.orders]
    assert len(set(seeds)) == 3
    assert max(seeds) < 2**53
    assert [result.seed for result in rows(sqlite, tables.results)] == seeds
    assert [order.avoid for order in bench.writer.orders] == [set(), set(), {str(seeds[0])}]


def test_results_are_stored_one_by_one_and_a_stop_hands_back_the_rest(bench, sqlite):
    add(sqlite, "秋", "等待", "春")
    thread = start(bench)
    assert [job.state for job in rows(sqlite, tables.jobs)] == ["done", "running", "running"]
    bench.stopping.set()
    bench.writer.go_on.set()
    thread.join()
    after = [(job.state, job.attempts) for job in rows(sqlite, tables.jobs)]
    assert after == [("done", 1), ("done", 1), ("queued", 0)]


def test_a_lease_is_renewed_while_the_writer_works(bench, sqlite):
    add(sqlite, "等待")
    start(bench)
    [claimed] = rows(sqlite, tables.jobs)
    until(lambda: rows(sqlite, tables.jobs)[0].lease_until > claimed.lease_until)


def test_a_writer_stuck_past_its_deadline_loses_the_job_and_the_sweeper_rings(bench, sqlite):
    bench.settings = bench.settings.model_copy(update={"write_seconds": 0.01})
    add(sqlite, "等待")
    start(bench)
    rung = threading.Event()
    sweeper = Sweeper(bench.settings, sqlite, rung.set)
    until(lambda: sweeper.sweep() or rung.is_set())
    assert [job.state for job in rows(sqlite, tables.jobs)] == ["queued"]


def test_jobs_that_waited_out_an_outage_do_not_expire_at_the_restart(bench, sqlite):
    add(sqlite, "秋")
    sqlite.write(lambda connection: connection.execute(tables.jobs.update().values(created_at=1)))
    Sweeper(bench.settings, sqlite, bench.work).sweep()
    assert [job.state for job in rows(sqlite, tables.jobs)] == ["done"]
