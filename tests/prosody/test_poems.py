import pytest

from models.prosody import check_poem

OLD, NEW = "平水韵", "新韵"
STORK_TOWER = "白日依山尽 黄河入海流 欲穷千里目 更上一层楼"
HEIGHTS = (
    "风急天高猿啸哀 渚清沙白鸟飞回 无边落木萧萧下 不尽长江滚滚来 "
    "万里悲秋常作客 百年多病独登台 艰难苦恨繁霜鬓 潦倒新停浊酒杯"
)


def judge(text, book=OLD):
    return check_poem(text.split(), book)


def found(text, *levels, book=OLD):
    faults = judge(text, book).faults
    return [(f.rule, f.line, f.position) for f in faults if f.level in levels]


def test_a_model_quatrain_is_clean_and_strict():
    verdict = judge(STORK_TOWER)
    assert (verdict.form, verdict.scheme, verdict.rhyme) == ("五绝", "ABCD", "十一尤")
    assert verdict.tones == ["ZZPPZ", "PPZZP", "ZPPZZ", "ZZZPP"]
    assert verdict.faults == []
    assert verdict.strict


def test_a_character_is_read_in_the_tone_of_its_word():
    verdict = judge("朝辞白帝彩云间 千里江陵一日还 两岸猿声啼不住 轻舟已过万重山")
    assert (verdict.scheme, verdict.rhyme, verdict.tones[3]) == ("DBCD", "十五删", "PPZZZPP")
    assert verdict.strict


def test_a_reading_against_the_word_is_a_warning():
    assert found("临别一声珍重去", "warn", "error") == []
    assert found("别时珍重故人心", "warn", "error") == []
    assert found("别后珍重故国心", "warn", "error") == [("多音字", 1, 4)]


def test_a_regulated_octave():
    verdict = judge(HEIGHTS)
    assert (verdict.form, verdict.scheme, verdict.rhyme) == ("七律", "BDABCDAB", "十灰")
    assert verdict.severity == (0, 0)


def test_only_the_first_line_may_borrow_a_neighbouring_rhyme():
    poem = "清明时节雨纷纷 路上行人欲断魂 借问酒家何处有 牧童遥指杏花村"
    assert found(poem, "error", "warn", "note") == [("邻韵", 1, 7)]
    assert judge(poem).legal and not judge(poem).strict
    assert found(poem.replace("村", "云"), "error") == [("出韵", 2, 7)]
    assert found(poem.replace("村", "春"), "warn") == [("邻韵", 4, 7)]
    assert found(poem.replace("纷纷", "茫茫"), "error") == [("出韵", 1, 7)]


@pytest.mark.parametrize(
    ("text", "level", "expected"),
    [
        ("正是江南好风景", "note", [("特拗", 1, 6)]),
        ("故人具鸡黍", "warn", [("特拗", 1, 1)]),
        ("野火烧不尽 春风吹又生", "note", [("拗救", 1, 4)]),
        ("向晚意不适 驱车登古原", "note", [("拗救", 1, 4)]),
        ("野火烧不尽 春风去又生", "error", [("大拗", 1, 4)]),
        ("儿童相见不相识 笑问客从何处来", "note", [("半拗", 1, 5), ("孤平自救", 2, 5)]),
        ("臂悬两角弓", "error", [("孤平", 1, 2)]),
        ("将士臂悬两角弓", "error", [("孤平", 1, 4)]),
        ("白云千载空悠悠", "error", [("三平尾", 1, 5)]),
        ("潮平两岸阔", "warn", [("三仄尾", 1, 3)]),
        ("白日依山尽 千峰入海流 欲穷千里目 更上一层流", "error", [("重韵", 4, 5)]),
        ("白日依山尽 黄河入海流 欲穷千里天 更上一层楼", "error", [("句脚", 3, 5)]),
        ("渭城朝雨浥轻尘 客舍青青柳色新 劝君更尽一杯酒 西出阳关无故人", "error", [("失粘", 3, 2)]),
        ("白日依山尽 黄河入海流 欲穷千里目 更上层楼", "error", [("字数", 4, 1)]),
        ("白日依山尽 黄河入海流 欲穷千里目", "error", [("句数", 3, 1)]),
    ],
)
def test_each_variant_is_named_at_its_place(text, level, expected):
    assert found(text, level) == expected
    assert judge(text).legal == (level != "error")


def test_five_obliques_are_read_as_such():
    assert judge("向晚意不适 驱车登古原").tones == ["ZZZZZ", "PPPZP"]


def test_a_second_character_astray_breaks_both_alternation_and_opposition():
    poem = "朝辞白帝彩云间 千里江陵一日还 两岸猿声啼不住 独坐听雨落孤城"
    assert {("失替", 4, 2), ("失对", 4, 2)} <= set(found(poem, "error"))


def test_the_blame_falls_on_the_fewest_characters():
    poem = "床前明月光 疑是地上霜 举头望明月 低头思故乡"
    assert found(poem, "error", "warn") == [("失替", 2, 4), ("失替", 3, 2), ("失粘", 3, 2)]


def test_an_oblique_rhyme_is_labelled_ancient():
    verdict = judge("春眠不觉晓 处处闻啼鸟 夜来风雨声 花落知多少")
    assert (verdict.form, verdict.rhyme) == ("古绝", "十七筱")
    assert verdict.legal and not verdict.strict


def test_east_and_winter_rhyme_only_in_the_new_book():
    poem = "远树含秋色 孤帆趁晚风 客心何处寄 月下数声钟"
    assert found(poem, "warn") == [("邻韵", 4, 5)]
    verdict = judge(poem, None)
    assert (verdict.books, verdict.rhyme) == ((NEW,), "十一庚")


def test_with_no_book_named_both_are_tried():
    assert judge("远树含秋色 孤帆趁晚风 客心何处寄 万里月明中", None).books == (OLD, NEW)
    assert judge("远树含秋色 孤帆趁晚风 客心何处歇 万里竹林中", None).books == (OLD,)


def test_traditional_text_is_judged_before_conversion():
    assert judge("遠樹含秋色 孤帆趁晚風 客心何處寄 萬里歲時豐").severity == (0, 0)
    assert found("遠樹含秋色 孤帆趁晚風 客心何處寄 萬里舊姿丰", "warn") == [("邻韵", 4, 5)]
    assert judge("远树含秋色 孤帆趁晚风 客心何处寄 万里岁时丰").severity == (0, 0)


def test_an_unknown_character_is_no_fault():
    verdict = judge(STORK_TOWER.replace("河", "\U0002b81d"))
    assert verdict.tones[1] == "P?ZZP"
    assert [fault.level for fault in verdict.faults] == ["note"]
    assert not verdict.strict


def test_matters_of_taste_are_only_notes():
    poem = "京口瓜洲一水间 钟山只隔数重山 春风又绿江南岸 明月何时照我还"
    assert judge(poem).severity == (0, 0)
    assert found(poem, "note") == [("撞韵", 3, 7)]
    poem = "远树含秋色 空山起晚风 秋心何处寄 万里一江枫"
    assert found(poem, "note") == [("挤韵", 2, 1), ("重字", 3, 1), ("连韵", 4, 5)]


def test_the_middle_couplets_are_held_to_parallelism():
    assert found(HEIGHTS.replace("百年", "万年"), "warn") == [("同位重字", 6, 1)]
    assert ("对仗", 4, 5) in found(HEIGHTS.replace("滚滚", "逐浪"), "note")
    assert ("对仗", 6, 1) in found(HEIGHTS.replace("百年", "暮年"), "note")
