import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render import render
from models.prosody import check, describe
from models.request import Piece, RefusalError

POEM = ["白日依山尽", "黄河入海流", "欲穷千里目", "更上一层楼"]
COUPLET = ["天增岁月人增寿", "春满乾坤福满门"]
LONG = ["瑞雪迎春，万里山河添锦绣", "红梅贺岁，千家灯火庆团圆"]


@pytest.mark.parametrize(
    "layout",
    [
        "{0}，{1}。{2}，{3}。",
        "{0}\n{1}\n{2}\n{3}",
        "{0} {1}\u3000{2}/{3}",
        "{0}{1}{2}{3}",
        "{0}{1}\r\n{2}{3}",
        "“{0},{1}.\n\n{2}, {3}!”",
        "《登鹳雀楼》\n[唐] 王之涣\n{0}，{1}。\n{2}，{3}。",
        "登鹳雀楼\n王之涣\n{0}\n{1}\n{2}\n{3}",
        "题鹳雀楼壁\n{0}\n{1}\n{2}\n{3}",
        "题鹳雀楼壁\n唐代王之涣\n{0}，{1}。\n{2}，{3}",
        "登鹳雀楼 王之涣 {0}，{1}。{2}，{3}。",
        "题目：登鹳雀楼\n作者：唐代王之涣\n正文：{0}，{1}。{2}，{3}。",
        "{0}，{1}。\n{2}，{3}。\n——王之涣",
        "1. {0}①\n2. {1}[2]\n3. {2}\u200b\n4. {3}🌙",
        "理解为：登楼，五言绝句\n\n《登楼》\n{0}，\n{1}。\n{2}，\n{3}。"
        "\n\n五绝 · 平水韵\n请给这首诗打分，一到五分都可以",
    ],
)
def test_a_poem_reads_the_same_however_it_is_pasted(layout):
    verdict = check(layout.format(*POEM))
    assert (verdict.kind, verdict.lines, verdict.faults) == ("poem", POEM, [])


@pytest.mark.parametrize("book", ["平水韵", "新韵"])
@pytest.mark.parametrize(
    ("kind", "lines"), [("poem", POEM), ("poem", POEM * 2), ("couplet", LONG), ("match", COUPLET)]
)
def test_the_bots_own_reply_can_be_checked(kind, lines, book):
    piece = Piece(
        kind, lines, "五绝", "engine", "weights", 0, "", "春江花月夜", "万象更新", book=book
    )
    piece.understood, piece.notes = "登高望远，五绝", ["这是你的字，平仄未改"]
    piece.alternatives = ["雪映山河喜映窗"]
    assert check(render(piece)).lines == lines


def test_a_couplet_may_run_on():
    assert check("".join(COUPLET)).lines == COUPLET


def test_characters_may_stand_apart():
    assert check("\n".join(map(" ".join, POEM))).lines == POEM


@pytest.mark.parametrize("lines", [COUPLET, LONG])
@pytest.mark.parametrize(
    "layout",
    [
        "{0}\n{1}",
        "{0}；{1}。",
        "上联：{0}\n下联：{1}",
        "下聯:{1} 上聯:{0}",
        "【上联】{0}。\n【下联】{1}。\n\n面向大门，上联贴在右边",
        "{0}（上联）\n{1}（下联）",
        "贺新春\n{0}\n{1}",
    ],
)
def test_a_couplet_reads_the_same_however_it_is_pasted(layout, lines):
    verdict = check(layout.format(*lines))
    assert (verdict.kind, verdict.lines, verdict.severity) == ("couplet", lines, (0, 0))


@pytest.mark.parametrize(
    "layout",
    [
        "横批：万象更新\n上联：{0}\n下联：{1}",
        "上联：{0}\n下联：{1}\n横批：万象更新\n（上联贴右）",
        "{0}\n{1}\n横批：万象更新",
        "横批：万象更新\n{0}\n{1}",
        "{0}\n{1}\n万象更新",
    ],
)
def test_a_banner_is_set_aside(layout):
    verdict = check(layout.format(*COUPLET))
    assert (verdict.lines, verdict.banner) == (COUPLET, "万象更新")


def test_two_rows_of_two_clauses_are_a_couplet_if_they_are_no_poem():
    assert check("瑞雪兆丰年，山河添锦绣\n红梅迎盛世，灯火庆团圆").kind == "couplet"


def test_a_slip_of_length_is_a_fault_and_not_a_refusal():
    assert [f.line for f in check("白日依山，黄河入海流。欲穷千里目，更上一层楼。").faults] == [1]
    assert [f.rule for f in check("天增岁月人增寿\n春满乾坤福满").faults] == ["字数"]


def test_traditional_text_keeps_its_characters():
    verdict = check("白日依山盡，黃河入海流。欲窮千里目，更上一層樓。")
    assert (verdict.lines[0], verdict.rhyme, verdict.strict) == ("白日依山盡", "十一尤", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "附上"),
        ("春" * 501, "501"),
        ("hello, world 123", "没有找到汉字"),
        ("鹅，鹅，鹅，曲项向天歌。白毛浮绿水，红掌拨清波。", "长短不一"),
        ("你好，世界", "太短"),
        ("今天下午三点要开会", "只有一句"),
        ("上联：天增岁月人增寿", "只看到上联"),
        ("上联：AI写诗惊四座\n下联：人工作对乐千家", "AI"),
        (
            "明月几时有？把酒问青天。不知天上宫阙，今夕是何年。我欲乘风归去，又恐琼楼玉宇，高处不胜寒。",
            "词",
        ),
        ("我昨天去了一趟超市，买了点菜，回来以后发现钥匙忘带了。", "长短不一"),
    ],
)
def test_what_is_no_verse_is_refused_with_the_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        check(text)


PIECES = [
    *POEM,
    *COUPLET,
    *"春长重不䶮，。\n\n 《》（）:A1",
    "上联：",
    "下联：",
    "横批：",
    "\U0002b81d",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=24).map("".join) | st.text(max_size=20))
def test_any_text_gets_a_reply_or_a_refusal(text):
    try:
        verdict = check(text)
    except RefusalError as refusal:
        assert str(refusal)
    else:
        assert list(map(len, verdict.tones)) == list(map(len, verdict.lines))
        assert all(line in describe(verdict) for line in verdict.lines)
