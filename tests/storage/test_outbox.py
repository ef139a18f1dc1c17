import time

from storage import outbox, tables
from storage.chats import Address
from storage.outbox import Delivery
from tests.rigs.running import rows


def test_a_sender_sees_the_first_pending_message_of_each_of_its_own_chats(database):
    for channel, chat_id, text in [
        ("a", 1, "一"),
        ("a", 1, "二"),
        ("b", 1, "三"),
        ("a", 2**40, "四"),
    ]:
        database.write(outbox.add, Address(channel, chat_id), text=text)
    heads = database.read(outbox.heads, "a")
    assert [message.text for message in heads] == ["一", "四"]
    database.write(outbox.close, heads[0].id, Delivery.SENT)
    assert [message.text for message in database.read(outbox.heads, "a", [2**40])] == ["二"]


def test_pruning_spares_what_is_pending(database):
    for text in "一二":
        database.write(outbox.add, Address("a", 1), text=text)
    database.write(outbox.close, 1, Delivery.SENT)
    database.write(outbox.prune, time.time() + 1)
    assert [message.text for message in rows(database, tables.outbox)] == ["二"]
