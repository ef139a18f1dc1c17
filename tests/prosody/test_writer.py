import pytest

from models.prosody import (
    check_poem,
    rhyme_groups,
    sounds,
    tones_of,
    word_rhymes,
    word_tones,
    writer_rhyme,
    writer_tones,
    writer_tones_at,
)

OLD, NEW = "平水韵", "新韵"


def test_entering_tones_are_oblique_only_in_the_old_book():
    for character in "一七八十白国福吉节竹菊出学独结别石":
        assert writer_tones(character, OLD) == {"Z"}
        assert writer_tones(character, NEW) == {"P"}


def test_unaided_tones():
    assert all(writer_tones(character, OLD) == {"P", "Z"} for character in "看过望听忘醒")
    assert all(writer_tones(character, OLD) == set() for character in "长重为相教调骑干x")
    assert (writer_tones("不", OLD), writer_tones("空", OLD)) == ({"Z"}, {"P"})


@pytest.mark.parametrize(
    ("book", "character", "level", "oblique"),
    [
        (OLD, "长", "长江", "成长"),
        (OLD, "重", "重阳", "珍重"),
        (OLD, "相", "相逢", "丞相"),
        (OLD, "思", "相思", "秋思"),
        (OLD, "为", "为客", "为谁"),
        (OLD, "行", "行人", "德行"),
        (OLD, "教", "莫教", "教诲"),
        (OLD, "调", "调琴", "曲调"),
        (OLD, "骑", "骑驴", "铁骑"),
        (OLD, "干", "阑干", "才干"),
        (OLD, "中", "山中", "中奖"),
        (NEW, "发", "出发", "白发"),
        (NEW, "长", "长江", "成长"),
        (NEW, "只", "一只", "只有"),
    ],
)
def test_the_word_settles_the_tone(book, character, level, oblique):
    for word, tone in ((level, "P"), (oblique, "Z")):
        index = word.index(character)
        assert writer_tones_at(word, index, book) == {tone}
        assert tones_of(word, book)[index] == tone


def test_a_modern_word_does_not_move_an_entering_tone():
    assert [tones_of(word, OLD) for word in ("一只", "出发", "弯曲")] == ["ZZ", "ZZ", "PZ"]


def test_words_that_disagree_bar_the_character():
    assert (word_tones(OLD)["成长"][1], word_tones(OLD)["长江"][0]) == ("Z", "P")
    assert writer_tones_at("成长江", 1, OLD) == set()


def test_strict_refuses_a_tone_that_the_checker_only_tolerates():
    poem = "远树含秋色 孤帆趁晚风 鲸长何处去 万里月明中".split()
    assert writer_tones_at(poem[2], 1, OLD) == set()
    assert check_poem(poem, OLD).severity == (0, 0)
    assert not check_poem(poem, OLD).strict


def test_strict_rhymes_a_character_in_the_group_of_its_word():
    poem = "远树含秋色 孤帆趁晚晴 客心何处寄 {}"
    assert (rhyme_groups("行", OLD), word_rhymes(OLD)["两行"]) == ({"庚", "阳"}, "阳")
    assert check_poem(poem.format("万里一人行").split(), OLD).strict
    assert not check_poem(poem.format("雁字两三行").split(), OLD).strict


@pytest.mark.parametrize(("one", "other"), ["园门", "来回", "时眉", "时期", "花斜", "书鱼", "衣飞"])
def test_a_rhyme_class_splits_what_no_longer_rhymes(one, other):
    assert rhyme_groups(one, OLD) & rhyme_groups(other, OLD)
    assert None is not writer_rhyme(one, OLD) != writer_rhyme(other, OLD) is not None


def test_a_rhyme_class_needs_both_the_book_and_the_ear():
    assert writer_rhyme("山", OLD) == writer_rhyme("还", OLD) != writer_rhyme("天", OLD)
    assert writer_rhyme("山", NEW) == writer_rhyme("还", NEW) == writer_rhyme("天", NEW)
    assert [writer_rhyme(character, OLD) for character in "望白月"] == [None] * 3


def test_sounds_and_tones():
    assert sounds("流") == ["平水韵:P", "平水韵:尤", "新韵:P", "新韵:尤"]
    assert sounds("x") == []
    assert tones_of("白发，x長", OLD) == "ZZ，?P"
