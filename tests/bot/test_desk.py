import pytest

from bot import desk
from bot.desk import Effect, Event
from bot.notices import APOLOGIES, text_of
from storage import tables
from storage.chats import Address
from storage.outbox import Outgoing
from tests.rigs.running import rows

HERE = Address("here", 1)


def test_text_that_a_database_cannot_hold_is_read_like_clean_text(database):
    for key, text in enumerate(["/poem 秋天", "/poem 秋\0天", "/poem 秋\ud800天"]):
        assert desk.take_text(database, Event(str(key), HERE, 1), text) is Effect.JOB
    clean, *others = [job.request for job in rows(database, tables.jobs)]
    assert others == [clean, clean]


def test_an_event_takes_effect_once_in_its_channel(database):
    events = [Event("k", address, 1) for address in (HERE, HERE, Address("there", 1))]
    effects = [desk.take_text(database, event, "/help") for event in events]
    assert effects == [Effect.REPLY, Effect.NONE, Effect.REPLY]


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("秋" * 4096, [4096]),
        ("秋" + "𠮷" * 2048, [2048, 1]),
        ("秋" * 3000 + "\n" + "春" * 3000, [3001, 3000]),
    ],
    ids=["fits", "pairs", "lines"],
)
def test_a_long_reply_is_cut_to_telegrams_size_with_nothing_lost(text, lengths):
    parts = desk.split(text)
    assert ("".join(parts), [len(part) for part in parts]) == (text, lengths)


def test_a_piece_that_cannot_be_shown_becomes_an_apology():
    assert (
        text_of(Outgoing(1, HERE, result_id=1, piece={"of": "another release"}))
        == APOLOGIES["failed"]
    )
