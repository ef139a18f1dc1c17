"""The shipped writer, from a chat message to the reply."""

import pytest

from bot.grammar import parse
from bot.render import render
from models import prosody, screen, script
from models.request import Order
from models.understanding import interpret
from models.writer import Writer


@pytest.fixture(scope="module")
def write():
    writer = Writer("cpu")
    return lambda text, seed=0, avoid=(): writer.write(Order(parse(text), seed, frozenset(avoid)))


@pytest.mark.parametrize(
    ("options", "form", "book"),
    [("", "七绝", "平水韵"), ("五绝 新韵", "五绝", "新韵"), ("五律 仿王维", "五律", "平水韵")],
)
def test_a_poem_is_titled_strict_and_not_copied(write, options, form, book):
    piece = write(f"/poem 雨后的山林 {options}")
    verdict = prosody.check_poem(piece.lines, book)
    assert (verdict.form, verdict.strict) == (form, True)
    assert len(piece.outline) == len(piece.lines)
    assert not any(map(screen.copied, piece.lines))
    assert render(piece).startswith(f"{form}·{piece.title}")
    assert parse("/check " + render(piece)).fields["lines"] == piece.lines


def test_a_couplet_is_labelled_and_suits_its_occasion(write):
    piece = write("/couplet 十一言 表妹结婚")
    assert [len(line.replace("，", "")) for line in piece.lines] == [11, 11]
    assert prosody.check_couplet(*piece.lines, "平水韵").strict
    assert len(piece.banner) == 4
    text = render(piece)
    assert text.startswith(f"上联：{piece.lines[0]}\n下联：{piece.lines[1]}\n横批：{piece.banner}")
    assert not [word for word in interpret("表妹结婚").banned if word in text]


def test_the_seed_decides_and_a_chat_never_gets_a_piece_twice(write):
    first, again = write("/couplet 五言 读书", 5), write("/couplet 五言 读书", 5)
    assert (first.lines, first.banner) == (again.lines, again.banner)
    assert write("/couplet 五言 读书", 5, [first.fingerprint]).lines != first.lines


def test_names_are_never_cut_or_converted(write):
    assert [line[0] for line in write("/couplet 嵌:彧䶮").lines] == ["彧", "䶮"]
    assert write("/couplet 開張 嵌:余記燒臘").banner == "余記燒臘"
    assert [line[0] for line in write("/couplet 開張 嵌:余后").lines] == ["余", "后"]


def test_traditional_in_traditional_out(write):
    piece = write("/poem 五絕 龍門聽雨")
    assert piece.traditional
    assert "五絕·" in render(piece)
    assert script.is_traditional("".join(piece.lines))


def test_a_match_has_two_alternatives_and_the_primers_answer(write):
    piece = write("/match 一堤杨柳绿。")
    assert piece.lines[0] == "一堤杨柳绿"
    assert len({piece.lines[1], *piece.alternatives, piece.classic}) == 4
    assert "传统对句：三径菊花黄" in render(piece)


def test_a_level_line_is_answered_with_an_upper_line(write):
    piece = write("/match 晚風輕送稻花香")
    assert piece.lines[1] == "晚風輕送稻花香"
    assert all(prosody.check_couplet(x, piece.lines[1]).legal for x in piece.alternatives)


def test_the_reader_is_told_where_their_own_line_breaks_the_metre(write):
    assert "第" in write("/match 今天天天开心心").notes[0]


def test_the_reader_is_told_when_nothing_was_understood(write):
    assert "没看懂" in render(write("/poem 五绝 qzxv"))
