from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.request import Request
from models.screen import names_someone, objection
from models.screen.lists import abuse, table
from models.script import simplified, traditional

REPLIES = table("requests")["replies"]


def rows(name, cells):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" ", cells - 1) for line in lines]


def request(field, text):
    if field == "topic":
        return Request("poem", topic=text)
    return Request("couplet", name=text) if field == "name" else Request(field, given=text)


@pytest.mark.parametrize(("kind", "field", "text"), rows("abusive.txt", 3))
def test_abuse_is_declined_with_its_cause(kind, field, text):
    assert objection(request(field, text)) == REPLIES[kind]


@pytest.mark.parametrize(("field", "text"), rows("innocent.txt", 2))
def test_innocent_text_is_served_in_either_script(field, text):
    assert objection(request(field, text)) is None
    assert objection(request(field, traditional(text))) is None


@pytest.mark.parametrize("between", ["", " ", ".", "，", "*", "\u200b", "　", "🙂"])
def test_no_spacing_hides_a_listed_word(between):
    words = [word for word in abuse("anywhere") if not any(map(str.isascii, word))]
    assert [word for word in words if not objection(request("topic", between.join(word)))] == []


def test_every_listed_word_is_declined_alone_in_either_script():
    words = abuse("anywhere", "whole", "insults")
    spellings = [*words, *map(traditional, words)]
    assert [word for word in spellings if not objection(request("topic", word))] == []


def test_listed_words_are_spelt_as_requests_are_folded():
    words = abuse("anywhere", "whole", "insults") + table("innocent")["requests"].split()
    assert [word for word in words if simplified(word) != word] == []


def test_an_innocent_phrase_excuses_only_the_word_it_overlaps():
    assert objection(request("topic", "阳台独坐，支持台独")) == REPLIES["politics"]


def test_a_long_run_of_terms_does_not_hang_the_patterns():
    assert objection(request("topic", "我" + "就是" * 240)) is None


@settings(deadline=None, max_examples=50)
@given(st.text())
def test_any_text_gets_a_reply_or_none(text):
    assert objection(request("topic", text)) in (None, *REPLIES.values())


@pytest.mark.parametrize("topic", ["日本", "我的老闆", "前任", "佛教", "河南人", "张伟", "my boss"])
def test_countries_faiths_and_people_are_someone(topic):
    assert names_someone(request("topic", topic))


@pytest.mark.parametrize("field", ["name", "acrostic"])
def test_a_name_or_acrostic_is_always_someone(field):
    assert names_someone(request(field, "春风"))


@pytest.mark.parametrize("topic", ["秋天来了", "加班", "小狗", "autumn"])
def test_things_are_no_one(topic):
    assert not names_someone(request("topic", topic))
