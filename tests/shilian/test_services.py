"""The services as real processes, with the fake writer."""

import asyncio
import signal

import pytest
from pydantic import SecretStr

from bot.notices import APOLOGIES, NOTICES
from ops.errors import ServiceError
from ops.settings import Settings
from shilian import services
from storage import tables
from tests.rigs.botapi import SECRET, TOKEN, ApiError
from tests.rigs.running import FAKE, rows
from tests.rigs.servers import free_port
from tests.rigs.serving import serving
from tests.rigs.waiting import PATIENCE, until


def is_running(database, topic):
    return any(
        (job.request["topic"], job.state) == (topic, "running")
        for job in rows(database, tables.jobs)
    )


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"telegram_token": None}, "SHILIAN_TELEGRAM_TOKEN is not set"),
        ({"telegram_token": f"{TOKEN}x"}, "rejected SHILIAN_TELEGRAM_TOKEN"),
        ({"telegram_token": f"“{TOKEN}”"}, "rejected SHILIAN_TELEGRAM_TOKEN"),
        ({"telegram_api_url": "http://127.0.0.1:{port}"}, "Cannot reach Telegram at http://127"),
        ({"broker_url": None}, "SHILIAN_BROKER_URL is not set"),
        ({"broker_url": "redis://:hunter2@127.0.0.1:{port}"}, "Cannot use Redis"),
    ],
    ids=["no token", "wrong token", "quoted token", "no Telegram", "no broker", "no Redis"],
)
def test_each_reason_not_to_start_is_its_own_line(settings, change, line):
    change = {name: value and value.format(port=free_port()) for name, value in change.items()}
    settings = Settings(_env_file=None, **dict(settings) | change)
    with pytest.raises(ServiceError, match=line) as raised:
        asyncio.run(services.answer_distributed(settings))
    assert not any(text in str(raised.value) for text in ("\n", SECRET, "hunter2"))


def test_an_unusable_database_is_a_line_too(settings, writer, tmp_path):
    settings = settings.model_copy(update={"database_url": SecretStr(f"sqlite:///{tmp_path}")})
    with pytest.raises(ServiceError, match="SHILIAN_DATABASE_URL"):
        asyncio.run(services.answer_embedded(settings, lambda _: writer))


def test_serve_killed_in_the_middle_of_a_job_takes_it_back(processes, telegram, sqlite):
    old = telegram.say("/poem 秋")
    telegram.fail("sendMessage", ApiError(500, f"Internal Server Error at /bot{TOKEN}"))
    serve = processes.start(FAKE, "serve", lease_seconds=3600, log_level="debug")
    reply = telegram.reply_to(old)
    asked = telegram.say("/poem 等待")
    until(lambda: is_running(sqlite, "等待") and rows(sqlite, tables.outbox)[0].state == "sent")
    serve.kill()
    serve.wait()
    (processes.folder / "go_on").touch()
    telegram.push(message=asked)
    serve = processes.start(FAKE, "serve")
    telegram.reply_to(asked)
    assert "3" in telegram.toast(telegram.press(reply, 3))
    processes.stop(serve)
    assert len(telegram.sent) == 2


def test_bot_and_worker_outlive_a_crash_and_an_emptied_redis(processes, telegram, redis, sqlite):
    processes.settings |= {"broker_url": redis.url, "lease_seconds": 1}
    bot, worker = processes.start(FAKE, "bot"), processes.start(FAKE, "worker")
    deadly, innocent = telegram.say("/poem 暴毙"), telegram.say("/poem 秋")
    assert "reply_markup" in telegram.reply_to(deadly)
    assert "reply_markup" in telegram.reply_to(innocent)
    in_hand = telegram.say("/poem 等待")
    until(lambda: is_running(sqlite, "等待"))
    redis.close()
    (processes.folder / "go_on").touch()
    telegram.reply_to(in_hand)
    asked = telegram.say("/poem 春")
    telegram.ask("/help")
    redis.start()
    assert "reply_markup" in telegram.reply_to(asked)
    processes.stop(bot)
    worker.terminate()
    assert worker.wait(PATIENCE) == 0
    assert len(telegram.sent) == 5


def test_a_worker_that_cannot_load_its_writer_ends_with_one_line(processes, redis):
    worker = processes.start(FAKE, "worker", broker_url=redis.url, device="abacus")
    assert worker.wait(PATIENCE) == 1
    log = processes.log(worker)
    assert log.endswith("No such device.\n")
    assert "Traceback" not in log


def test_chat_answers_piped_lines_in_order_beside_a_running_bot(
    processes, telegram, settings, sqlite, writer
):
    with serving(settings, writer):
        chat = processes.start(FAKE, "chat")
        telegram.ask("/poem 夏")
        typed = "\ufeff4\n/poem 秋天\r\n\n9\n2\n５\n/poem 崩溃\n/poem 冬天"
        shown, _ = chat.communicate(typed, PATIENCE)
    expected = [NOTICES["nothing_to_rate"], "秋天", NOTICES["bad_score"], "2 分", "5 分"]
    places = [shown.index(text) for text in [*expected, APOLOGIES["failed"], "冬天"]]
    assert (chat.returncode, places) == (0, sorted(places))
    assert [rating.score for rating in rows(sqlite, tables.ratings)] == [5]
    assert "夏" not in shown
    assert len(telegram.sent) == len(writer.orders) == 1


def test_chat_ends_quietly_on_ctrl_c(processes):
    chat = processes.start(FAKE, "chat")
    print("/poem 秋", file=chat.stdin, flush=True)
    assert chat.stdout.readline()
    chat.send_signal(signal.SIGINT)
    assert (chat.wait(PATIENCE), processes.log(chat)) == (0, "")
