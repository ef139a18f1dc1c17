"""Commands as people type them, and the replies that need no writer."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.grammar import Answer, parse
from bot.grammar.tables import table
from models.network.layout import MOODS, POETS
from models.request import Request
from models.script import is_han, simplified

POEM = "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"


@pytest.mark.parametrize(
    "text",
    [
        *["/poem秋天", "／poem　秋天", "/poem：秋天", "/poem，秋天", "/POEM 秋天", "/poem\n秋天"],
        *["/写诗 秋天", "/写诗秋天", "/ poem 秋天", "/ｐｏｅｍ 秋天", "  /poem  秋天。 "],
        *["/poem@this_bot 秋天", "/poem@This_Bot秋天", "@this_bot 秋天", "/poem “秋天”"],
        *["\ufeff/poem 秋\u200b天", "/poem 秋\0天", "/poem \ud83d秋天\u200e"],
    ],
)
@pytest.mark.parametrize("private", [True, False])
def test_a_command_reads_the_same_however_it_is_typed(text, private):
    assert parse(text, username="this_bot", private=private) == Request("poem", "秋天", "七绝")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("/對聯 健康", "couplet"),
        ("/藏头 健康", "acrostic"),
        ("/藏頭詩健康", "acrostic"),
        ("/对句 健康", "match"),
    ],
)
def test_commands_have_chinese_names(text, kind):
    request = parse(text)
    assert (request.kind, request.topic + request.given) == (kind, "健康")


@pytest.mark.parametrize(
    "text", ["/poem@other_bot 秋天", "帮我写首诗", "/weather", "@friend 写首诗", ""]
)
def test_a_group_s_other_talk_is_not_for_us(text):
    assert parse(text, username="this_bot", private=False) is None


def test_an_unknown_command_is_answered_when_it_is_ours():
    assert "/help" in parse("/weather").fields["error"]
    assert "/help" in parse("/weather@this_bot", username="this_bot", private=False).text


@pytest.mark.parametrize("command", ["poem", "couplet", "acrostic", "match", "check"])
def test_a_bare_command_gets_an_example_that_works(command):
    answer = parse(f"/{command}")
    assert answer.fields == {"kind": command, "text": answer.text, "error": answer.text}
    assert_served(answer.text[answer.text.index(f"/{command} ") :])


def test_every_example_in_the_guides_works():
    lines = (parse("/start").text + "\n" + parse("/help").text).splitlines()
    examples = [line[line.index("/") :] for line in lines if "：/" in line or line.startswith("/")]
    assert len(examples) >= 6
    for example in examples:
        assert_served(example)


def assert_served(text):
    result = parse(text)
    assert isinstance(result, Request) or "error" not in result.fields, text


def test_help_in_a_group_shows_the_bot_s_name():
    assert "/poem@this_bot" in parse("/help", username="this_bot", private=False).text
    assert "@" not in parse("/help", username="this_bot").text
    assert parse("怎么用？") == parse("/help")


@pytest.mark.parametrize(
    "text",
    [
        f"/check {POEM}",
        f"/检查\n登鹳雀楼\n王之涣\n{POEM}",
        f"帮我看看这首诗合不合格律：{POEM}",
        f"{POEM}平仄对吗？",
    ],
)
def test_check_finds_the_verse(text):
    fields = parse(text).fields
    assert (fields["kind"], fields["form"], fields["book"]) == ("check", "五绝", "平水韵")
    assert fields["lines"] == ["白日依山尽", "黄河入海流", "欲穷千里目", "更上一层楼"]


def test_check_places_each_fault_and_takes_a_book():
    fields = json.loads(json.dumps(parse(f"/check 新韵 {POEM.replace('黄河', '黄水')}").fields))
    assert fields["book"] == "新韵"
    assert any(fault["level"] == "error" and fault["line"] == 2 for fault in fields["faults"])
    assert set(fields["faults"][0]) == {"level", "rule", "line", "position", "message"}


def test_text_that_is_no_verse_is_refused():
    assert "汉字" in parse("/check hello world").fields["error"]


def test_traditional_input_is_answered_in_kind_with_its_own_characters():
    assert parse("/poem 秋天來了").traditional
    assert "請告訴我主題" in parse("/對聯").text
    assert "「余記」和「于記」" in parse("/對聯 嵌:余記 嵌:于記").text.replace("嵌:", "")
    checked = parse("/check 余家有酒邀明月，萬里無雲見遠山").text
    assert "余家有酒邀明月" in checked
    assert "檢查" in checked


def test_an_abusive_request_is_declined():
    assert "error" in parse("/acrostic 你是傻逼").fields


def test_the_tables_name_only_what_the_writer_knows():
    assert set(table("meanings")["poet"]) <= set(POETS)
    assert set(table("meanings")["mood"]) == set(table("messages")["instead"]) <= set(MOODS)
    assert set(table("messages")["instead"].values()) <= set(MOODS)


WORDS = """/poem /couplet /acrostic /match /check @ 帮我 写 一首 副 诗 對聯 藏头 上联
    下联 嵌 嵌: 仿 李白 五绝 律诗 七 十 9 言 个字 句 新韵 engine= 叫 名字 不要 太 伤感
    把 用 的 明华 𠮷 ， ： “ ” 。 😀 İ ß ٣ ㍿ a poem 对连 首侍""".split()
PIECES = st.sampled_from([*WORDS, " ", "\n", "\0", "\ud800", "\u200d", "\ufeff"])
MESSAGES = st.lists(PIECES | st.characters(exclude_categories=()), max_size=14).map("".join)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(MESSAGES)
def test_any_private_message_gets_a_reply_or_a_request_within_the_limits(text):
    result = parse(text)
    if isinstance(result, Answer):
        assert result.text.encode()
        assert len(result.text) <= 4096
        assert result.fields["text"] == result.text
        return
    assert "\0" not in result.topic + result.understood
    assert "\n" not in result.understood
    json.dumps(result.to_json(), ensure_ascii=False).encode()
    assert bool(result.form) == (result.kind in ("poem", "acrostic"))
    assert bool(result.given) == (result.kind in ("acrostic", "match"))
    assert 4 <= result.length <= 13
    assert len(result.name) in (0, 2, 3, 4) and all(map(is_han, result.name))
    assert result.poet == simplified(result.poet)


def test_checking_loads_nothing_heavy():
    program = f"import sys, bot.grammar; bot.grammar.parse('/check {POEM}'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not {b"torch", b"jieba", b"pypinyin"} & set(loaded.stdout.split())
