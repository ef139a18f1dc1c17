"""Requests put as whole sentences."""

from pathlib import Path

import pytest

from bot.grammar import parse
from models.request import Request

_LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
SENTENCES = [[cell.strip() for cell in line.split("|")] for line in _LINES if line[0] != "#"]


@pytest.mark.parametrize(("text", "form", "name"), SENTENCES, ids=range(len(SENTENCES)))
def test_kind_form_and_name_are_read(text, form, name):
    request = parse(text)
    found = {"couplet": str(request.length), "match": "match"}.get(request.kind, request.form)
    assert (found, request.name or request.given) == (form, name), text


def test_a_sentence_says_what_was_understood():
    assert parse("帮我写一首关于秋天的五言绝句，不要太伤感") == Request(
        "poem", "秋天", "五绝", mood="闲适", understood="五绝 · 秋天 · 不伤感"
    )


def test_a_traditional_sentence_keeps_its_own_characters():
    request = parse("請幫我寫一副對聯，我的麵包店下星期開張，店名叫余記")
    assert (request.topic, request.name) == ("我的麵包店下星期開張", "余記")
    assert request.understood == "對聯 · 我的麵包店下星期開張 · 嵌「余記」"


@pytest.mark.parametrize("text", ["不想上班", "我想你", "我想要一个拥抱", "I like rain"])
def test_plain_text_is_a_topic(text):
    assert parse(text) == Request("poem", text, "七绝")


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("写首诗，我不想上班", "我不想上班"),
        ("写一首不要加班的诗", "不要加班"),
        ("写首诗，我很不开心", "我很不开心"),
        ("写首诗，不想写作业", "不想写作业"),
        ("写一首想你的诗", "想你"),
        ("写一首关于贴春联的诗", "贴春联"),
        ("写一首关于宋词的诗", "宋词"),
        ("以“故乡的月亮”为题写一首绝句", "故乡的月亮"),
        ("能给我来一首描写西湖的七言律诗吗？", "西湖"),
        ("可唔可以幫我寫首詩，講我好掛住屋企", "我好掛住屋企"),
        ("Please write me a poem about autumn rain", "autumn rain"),
        ("帮我写副春联", "春节"),
        ("写副对联赞美唐诗", "赞美唐诗"),
        ("帮我写副对联，把明华两个字嵌进去", ""),
        ("随便写首诗", ""),
    ],
)
def test_the_topic_loses_the_request_words_and_nothing_else(text, topic):
    request = parse(text)
    assert (request.topic, request.mood) == (topic, "")


@pytest.mark.parametrize(
    ("text", "mood", "poet"),
    [
        ("写首搞笑的诗，堵车", "诙谐", ""),
        ("写首诗，堵车，要豪迈一点", "豪迈", ""),
        ("寫首詩，堵車，唔好太慘", "闲适", ""),
        ("写首诗，堵车，别太伤感，欢快一点", "喜悦", ""),
        ("用诗仙的口吻写首诗，堵车", "", "李白"),
        ("模仿老杜写一首关于堵车的诗", "", "杜甫"),
        ("a sad poem about 堵车, in the style of Wang Wei", "哀伤", "王维"),
    ],
)
def test_mood_and_poet_are_read(text, mood, poet):
    request = parse(text)
    assert (request.mood, request.poet) == (mood, poet)
    assert request.topic in ("堵车", "堵車")
