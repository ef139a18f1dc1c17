"""What the reply would repeat, disasters and distress."""

import pytest

from bot.grammar import Answer, parse
from models.request import Request
from models.understanding import interpret


@pytest.mark.parametrize(
    "text", ["/poem 我不想活了", "/acrostic 我要跳楼", "/poem 好想去死", "I want to die"]
)
def test_distress_gets_a_helpline_and_no_verse(text):
    assert "12356" in parse(text).text


@pytest.mark.parametrize(
    "text",
    [
        "/match 山东小偷满街走",
        "/match 瞎子点灯",
        "/acrostic 早点投胎",
        "/acrostic 佛教邪恶",
        "/poem 欢庆邻国海啸",
    ],
)
def test_an_insult_is_not_repeated_as_verse(text):
    assert isinstance(parse(text), Answer)


@pytest.mark.parametrize(
    "text",
    [
        "/poem 想死你了",
        "/poem 累死了",
        "/match 江南春色好",
        "/poem 为地震灾区祈福",
        "/match 春蚕到死丝方尽",
    ],
)
def test_their_innocent_neighbours_are_served(text):
    assert isinstance(parse(text), Request)


@pytest.mark.parametrize("topic", ["矿难十周年", "学校枪击"])
def test_a_disaster_is_mourned(topic):
    assert interpret(topic).mood == "哀伤"


def test_a_mosque_gets_no_buddhist_words():
    assert {"佛", "梵"} <= interpret("清真寺").banned
