"""Replies against each way in which Telegram turns them down."""

import time

import httpx
import pytest
from telegram import Bot
from telegram.error import TimedOut

from bot.telegram import sender
from storage import tables
from tests.rigs.botapi import GROUP, PERSON, AnswerLostError, ApiError
from tests.rigs.running import rows
from tests.rigs.waiting import until

pytestmark = pytest.mark.usefixtures("served")


@pytest.fixture(autouse=True)
def _stop_at_once(monkeypatch):
    monkeypatch.setattr(sender, "GRACE_SECONDS", 0)


def settled(database):
    def states():
        found = [message.state for message in rows(database, tables.outbox)]
        return "pending" not in found and found

    return until(states)


def test_passing_errors_are_outlasted_and_the_chats_order_kept(telegram):
    flood = ApiError(429, "Too Many Requests: retry after 1", retry_after=1)
    telegram.fail("sendMessage", ApiError(502, "Bad Gateway"), flood)
    started = time.monotonic()
    asked = [telegram.say("/help"), telegram.say("/start")]
    assert [telegram.reply_to(message) for message in asked] == telegram.sent
    assert time.monotonic() - started >= 1


def test_a_chat_told_to_wait_holds_up_no_other(telegram):
    flood = ApiError(429, "Too Many Requests: retry after 600", retry_after=600)
    telegram.fail("sendMessage", flood, chat_id=GROUP)
    telegram.say("/help", GROUP)
    telegram.wait(lambda: telegram.calls["sendMessage"])
    assert [telegram.ask("/poem 秋")] == telegram.sent
    assert len(telegram.calls["sendMessage"]) == 2


def test_a_group_gets_twenty_a_minute_while_others_are_served(telegram):
    for _ in range(25):
        telegram.say("/help", GROUP)
    telegram.wait(lambda: len(telegram.sent) >= 20)
    telegram.ask("/poem 秋")
    assert [message["chat_id"] for message in telegram.sent] == [GROUP] * 20 + [PERSON]


def test_a_chat_that_blocked_the_bot_is_marked_until_it_writes_again(telegram, sqlite):
    telegram.fail("sendMessage", ApiError(403, "Forbidden: bot was blocked by the user"))
    telegram.say("/help")
    assert settled(sqlite) == ["dropped"]
    assert rows(sqlite, tables.chats)[0].blocked_at
    assert [telegram.ask("/help")] == telegram.sent
    assert rows(sqlite, tables.chats)[0].blocked_at is None


def test_a_bad_request_is_not_repeated(telegram, sqlite):
    telegram.fail("sendMessage", ApiError(400, "Bad Request: chat not found"))
    telegram.say("/help")
    assert settled(sqlite) == ["dropped"]
    assert len(telegram.calls["sendMessage"]) == 1


def test_a_reply_goes_without_the_message_and_the_topic_that_are_gone(telegram):
    reasons = ["message to be replied not found", "message thread not found"]
    telegram.fail("sendMessage", *(ApiError(400, f"Bad Request: {reason}") for reason in reasons))
    telegram.say("/poem 秋", GROUP, message_thread_id=42, is_topic_message=True)
    [reply] = telegram.wait(lambda: telegram.sent)
    assert not {"reply_parameters", "message_thread_id"} & reply.keys()


def test_a_reply_follows_a_migration_that_it_runs_into_and_can_be_rated(telegram):
    moved = ApiError(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=GROUP)
    telegram.fail("sendMessage", moved, chat_id=-7)
    telegram.say("/poem 秋", -7)
    [reply] = telegram.wait(lambda: telegram.sent)
    assert (reply["chat_id"], reply.get("reply_parameters")) == (GROUP, None)
    assert "4" in telegram.toast(telegram.press(reply, 4))


def test_a_message_whose_answer_was_cut_off_is_sent_again(telegram, sqlite):
    telegram.fail("sendMessage", AnswerLostError())
    asked = telegram.say("/help")
    assert settled(sqlite) == ["sent"]
    assert len(telegram.replies_to(asked)) == 2


@pytest.mark.parametrize(
    ("cause", "state", "left"),
    [(httpx.ReadTimeout(""), "unconfirmed", 1), (httpx.ConnectTimeout(""), "sent", 0)],
)
def test_a_time_out_is_retried_only_once_if_the_message_may_have_arrived(
    telegram, sqlite, monkeypatch, cause, state, left
):
    causes = [cause] * 3

    async def time_out(*_, **__):
        if causes:
            raise TimedOut from causes.pop()

    monkeypatch.setattr(Bot, "send_message", time_out)
    telegram.say("/help")
    assert (settled(sqlite), len(causes)) == ([state], left)
