"""The shipped writer behind the real commands, from a Telegram update to a stored rating."""

from contextlib import closing

from storage import tables
from storage.database import Database
from tests.rigs.botapi import PERSON
from tests.rigs.running import REAL, rows


def write_and_rate(telegram, database):
    replies = [telegram.ask("/poem 秋天来了"), telegram.ask("/couplet 健康吉祥")]
    poem, couplet = [result.piece for result in rows(database, tables.results)]
    assert [len(line) for line in poem["lines"]] == [7] * 4
    assert [len(line) for line in couplet["lines"]] == [7] * 2
    assert all(text in replies[0]["text"] for text in [poem["title"], *poem["lines"]])
    assert all(text in replies[1]["text"] for text in [couplet["banner"], *couplet["lines"]])
    for reply, score in zip(replies, (5, 3), strict=True):
        assert str(score) in telegram.toast(telegram.press(reply, score))
    stored = [(r.result_id, r.person_id, r.score) for r in rows(database, tables.ratings)]
    assert stored == [(1, PERSON, 5), (2, PERSON, 3)]


def test_serve_on_sqlite(processes, telegram, sqlite):
    serve = processes.start(REAL, "serve")
    write_and_rate(telegram, sqlite)
    processes.stop(serve)


def test_bot_and_worker_on_redis_and_postgresql(processes, telegram, redis, postgres_url):
    # Leases so long that no sweep comes: only the rings through Redis move the work along.
    processes.settings |= {
        "broker_url": redis.url,
        "database_url": postgres_url,
        "lease_seconds": 3600,
    }
    started = [processes.start(REAL, command) for command in ("bot", "worker")]
    with closing(Database(postgres_url)) as database:
        write_and_rate(telegram, database)
    for process in started:
        processes.stop(process)
