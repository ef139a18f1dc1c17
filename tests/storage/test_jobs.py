import time
from concurrent.futures import ThreadPoolExecutor

from storage import chats, jobs, outbox, tables
from storage.chats import Address
from tests.rigs.running import rows
from tests.rigs.writers import piece

HERE = Address("here", -1_001_000_000_001, thread_id=7, reply_to=9)
LONG, LAPSED = 600, -1


def add(database, *chat_ids, channel="here"):
    for chat_id in chat_ids:
        database.write(jobs.add, Address(channel, chat_id), 1, {})


def claim(database, size=8, lease=LONG, worker="a", channel=None):
    return database.write(jobs.claim, worker, size, lease, channel).jobs


def states(database):
    return [job.state for job in rows(database, tables.jobs)]


def test_a_finished_job_has_one_result_and_one_reply_however_often_it_is_closed(database):
    database.write(jobs.add, HERE, 2**52, {"topic": "𠮷'; --"})
    [job] = claim(database)
    assert (job.address, job.request) == (HERE, {"topic": "𠮷'; --"})
    written = piece(seed=2**53 - 1).to_json()
    database.write(jobs.finish, job, written)
    database.write(jobs.finish, job, piece(seed=2).to_json())
    database.write(jobs.refuse, job, "不")
    for close in (jobs.fail, jobs.time_out, jobs.release):
        database.write(close, job)
    assert states(database) == ["done"]
    assert [result.seed for result in rows(database, tables.results)] == [2**53 - 1]
    assert len(rows(database, tables.outbox)) == 1
    [message] = database.read(outbox.heads, "here")
    assert (message.address, message.piece) == (HERE, written)


def test_chats_take_turns_and_a_newcomer_joins_the_current_one(database):
    add(database, 1, 1, 1, 1, 2, 2)
    first = claim(database, size=3)
    assert [job.address.chat_id for job in first] == [1, 2, 1]
    for job in first:
        database.write(jobs.time_out, job)
    add(database, 3, 3)
    assert [job.address.chat_id for job in claim(database)] == [2, 3, 1, 3, 1]


def test_a_claim_says_whether_more_wait_and_keeps_to_its_channel(database):
    add(database, 1, channel="there")
    add(database, 1, 2)
    batches = [database.write(jobs.claim, "a", 1, LONG, "here") for _ in range(3)]
    assert [(len(batch.jobs), batch.more) for batch in batches] == [
        (1, True),
        (1, False),
        (0, False),
    ]
    assert states(database) == ["queued", "running", "running"]


def test_racing_workers_never_share_a_job(database):
    add(database, *range(30))

    def drain(worker):
        return [
            job.id for batch in iter(lambda: claim(database, 2, worker=worker), []) for job in batch
        ]

    with ThreadPoolExecutor() as pool:
        taken = [job_id for ids in pool.map(drain, "abcd") for job_id in ids]
    assert sorted(taken) == list(range(1, 31))


def test_after_a_lost_lease_each_job_runs_alone_and_the_old_worker_is_ignored(database):
    add(database, 1, 2)
    stale = claim(database, lease=LAPSED)
    database.write(jobs.sweep, 0)
    add(database, 3, 4)
    assert [len(claim(database)) for _ in range(3)] == [1, 1, 2]
    database.write(jobs.finish, stale[0], piece().to_json())
    assert rows(database, tables.results) == []


def test_a_renewed_lease_is_left_alone(database):
    add(database, 1)
    database.write(jobs.renew, claim(database, lease=LAPSED), LONG)
    database.write(jobs.sweep, time.time() + 1)
    assert states(database) == ["running"]


def test_attempts_are_capped_with_one_apology(database):
    add(database, 1)
    attempts = 0
    while claim(database, lease=LAPSED):
        attempts += 1
        database.write(jobs.sweep, 0)
    assert attempts == jobs.MAX_ATTEMPTS
    assert [message.apology for message in rows(database, tables.outbox)] == ["failed"]


def test_a_job_handed_back_keeps_its_attempts(database):
    add(database, 1)
    database.write(jobs.release, *claim(database))
    assert [job.attempt for job in claim(database)] == [1]


def test_a_restart_takes_back_only_its_own_jobs(database):
    add(database, 1, 2)
    claim(database, 1, worker="a")
    claim(database, 1, worker="b")
    database.write(jobs.take_back, "a")
    assert states(database) == ["queued", "running"]


def test_a_job_that_nobody_takes_is_apologised_for_once(database):
    add(database, 1)
    for _ in range(2):
        database.write(jobs.sweep, time.time() + 1)
    assert [message.apology for message in rows(database, tables.outbox)] == ["expired"]
    assert not database.read(jobs.any_open, "here")


def test_of_two_workers_with_the_same_piece_for_a_chat_one_must_write_again(database):
    database.write(chats.hear_from, Address("here", 1))
    add(database, 1, 1, 2)
    with ThreadPoolExecutor() as pool:
        same = piece().to_json()
        list(pool.map(lambda job: database.write(jobs.finish, job, same), claim(database)))
    assert sorted(states(database)[:2]) == ["done", "queued"]
    assert states(database)[2] == "done"


def test_a_running_job_follows_its_chat_to_a_new_id(database):
    database.write(jobs.add, HERE, 1, {})
    [job] = claim(database)
    for _ in range(2):
        database.write(chats.move, HERE, -5)
    database.write(jobs.finish, job, piece().to_json())
    assert [message.address for message in database.read(outbox.heads, "here")] == [
        Address("here", -5)
    ]
