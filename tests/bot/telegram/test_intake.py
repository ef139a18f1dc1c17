"""From an update to its reply, through the loopback Bot API, the worker and the database."""

import pytest
from sqlalchemy import exc

from bot import desk
from bot.notices import APOLOGIES, MENU, NOTICES
from bot.render import render
from models.request import Piece
from ops.errors import ServiceError
from storage import jobs, tables
from tests.rigs.botapi import BOT, GROUP, PERSON, ApiError, chat, user
from tests.rigs.running import rows
from tests.rigs.waiting import PATIENCE
from tests.rigs.writers import REFUSAL

pytestmark = pytest.mark.usefixtures("served")


def scores(database):
    return {rating.person_id: rating.score for rating in rows(database, tables.ratings)}


def test_a_request_is_answered_with_its_stored_piece_and_five_buttons(telegram, sqlite):
    reply = telegram.ask("/poem 秋天来了")
    [result] = rows(sqlite, tables.results)
    assert reply["text"] == render(Piece.from_json(result.piece))
    [row] = reply["reply_markup"]["inline_keyboard"]
    assert [button["text"] for button in row] == list("12345")
    assert "parse_mode" not in reply


def test_the_menu_is_set_and_help_needs_no_worker(telegram):
    telegram.say("/poem 等待")
    reply = telegram.ask("/help")
    assert "/poem" in reply["text"]
    assert "reply_markup" not in reply
    [menu] = telegram.wait(lambda: telegram.calls["setMyCommands"])
    assert [entry["command"] for entry in menu["commands"]] == list(MENU)


def test_what_cannot_be_written_gets_a_reason(telegram):
    assert telegram.ask("/poem 拒绝")["text"] == REFUSAL
    assert telegram.ask("/poem 超时")["text"] == APOLOGIES["timed_out"]
    assert telegram.ask("/poem 崩溃")["text"] == APOLOGIES["failed"]
    assert telegram.ask(None, dice={"emoji": "🎲", "value": 3})["text"] == NOTICES["text_only"]


def test_a_fault_in_the_grammar_is_apologised_for(telegram, monkeypatch):
    monkeypatch.setattr(desk, "parse", lambda *_, **__: 1 / 0)
    assert telegram.ask("/poem 秋")["text"] == APOLOGIES["unreadable"]


def test_a_person_has_one_rating_of_a_piece_and_the_latest_counts(telegram, sqlite):
    reply = telegram.ask("/poem 秋", GROUP)
    first = telegram.press(reply, 2)
    telegram.press(reply, 3, person=7)
    assert "5" in telegram.toast(telegram.press(reply, 5))
    telegram.push(callback_query=first)
    telegram.ask("/help")
    assert scores(sqlite) == {PERSON: 5, 7: 3}


def test_a_press_from_another_chat_or_on_no_button_rates_nothing(telegram, sqlite):
    reply = telegram.ask("/poem 秋")
    presses = [telegram.press(reply, 5, chat_id=GROUP)]
    for data in ["rate:1:6", "rate:1:0", "rate:2:5", f"rate:{'9' * 30}:5", "rate:1:５", "\0"]:
        presses.append(telegram.press(reply, 5, data=data))
    assert {telegram.toast(press) for press in presses} == {NOTICES["not_rated"]}
    assert scores(sqlite) == {}


def test_a_rating_stands_when_it_is_too_late_for_the_toast(telegram, sqlite):
    telegram.fail("answerCallbackQuery", ApiError(400, "Bad Request: query is too old"))
    telegram.press(telegram.ask("/poem 秋"), 4)
    telegram.wait(lambda: telegram.calls["answerCallbackQuery"])
    telegram.ask("/help")
    assert scores(sqlite) == {PERSON: 4}


def test_repeats_edits_and_what_is_not_for_the_bot_do_nothing(telegram, sqlite):
    asked = [telegram.say("/poem 秋"), telegram.say("/help")]
    for message in asked:
        telegram.push(message=message)
    telegram.push(edited_message=telegram.message("/poem 春"))
    telegram.push(message=telegram.message("/poem 春", GROUP) | {"from": BOT})
    telegram.say("/poem 春", GROUP, is_automatic_forward=True)
    telegram.say("/poem@other_bot 春", GROUP)
    telegram.say("今天天气不错", GROUP)
    telegram.ask("/poem 冬")
    assert [job.request["topic"] for job in rows(sqlite, tables.jobs)] == ["秋", "冬"]
    assert len(telegram.sent) == 3


def test_only_a_forum_topic_is_answered_in_its_thread(telegram):
    in_topic = telegram.ask("/poem 秋", GROUP, message_thread_id=42, is_topic_message=True)
    in_chain = telegram.ask("/poem 秋", GROUP, message_thread_id=43)
    assert (in_topic["message_thread_id"], in_chain.get("message_thread_id")) == (42, None)


def test_an_anonymous_admin_asks_as_the_group(telegram, sqlite):
    anonymous = {"from": user(1087968824) | {"is_bot": True}, "sender_chat": chat(GROUP)}
    telegram.ask(f"/poem@{BOT['username']} 秋", GROUP, **anonymous)
    assert [job.person_id for job in rows(sqlite, tables.jobs)] == [GROUP]


def test_a_reply_follows_a_group_that_becomes_a_supergroup(telegram, writer):
    telegram.say("/poem 等待", -7)
    telegram.say(None, -7, migrate_to_chat_id=GROUP)
    telegram.ask("/help")
    writer.go_on.set()
    [reply] = telegram.wait(lambda: telegram.sent[1:])
    assert (reply["chat_id"], reply.get("reply_parameters")) == (GROUP, None)


def test_an_update_that_cannot_be_decoded_holds_up_no_other(telegram):
    telegram.push(checked=False, message={"chat": "of a later Bot API"})
    telegram.ask("/help")
    telegram.wait(lambda: not telegram.pending)


def test_an_update_is_confirmed_only_after_its_commit(telegram, monkeypatch):
    add, pending = jobs.add, []

    def add_after_an_outage(*arguments):
        pending.append(len(telegram.pending))
        if len(pending) < 3:
            raise exc.OperationalError("", None, OSError("the database is down"))
        add(*arguments)

    monkeypatch.setattr(jobs, "add", add_after_an_outage)
    assert "reply_markup" in telegram.ask("/poem 秋")
    assert pending == [1, 1, 1]
    telegram.wait(lambda: not telegram.pending)


def test_polling_outlasts_errors_but_not_a_revoked_token(telegram, served):
    telegram.fail("getUpdates", ApiError(502, "Bad Gateway"), ApiError(409, "Conflict"))
    for _ in range(2):
        telegram.ask("/help")
    telegram.token = "another"
    telegram.say("/poem@other_bot")
    with pytest.raises(ServiceError, match="rejected"):
        served.result(PATIENCE)
