import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.network.layout import MOODS
from models.understanding import interpret, tables

DAY = date(2027, 7, 1)


def theme(topic, day=DAY):
    return interpret(topic, day)


@pytest.mark.parametrize(
    ("topic", "subjects", "occasion"),
    [
        ("秋天来了", ("秋天",), ""),
        ("奶奶八十大寿", ("女寿", "祖母"), "女寿"),
        ("我的面包店下星期开张", ("面包", "开业"), "面包"),
        ("朋友的风筝店开张", ("放风筝", "开业"), "开业"),
        ("女儿下个月结婚", ("嫁女", "女儿"), "嫁女"),
        ("父亲上周过世了", ("挽父", "父亲"), "挽父"),
        ("我家的猫死了", ("悼宠", "猫"), ""),
        ("好挂住屋企", ("思乡",), ""),
        ("I miss my mom", ("思母", "母亲"), "母亲节"),
        ("🐱", ("猫",), "宠物"),
    ],
)
def test_a_sentence_is_about_its_event_before_its_people(topic, subjects, occasion):
    assert (theme(topic).subjects, theme(topic).occasion) == (subjects, occasion)


@pytest.mark.parametrize(
    ("topic", "subject"),
    [
        ("今天真的不想去上班", "不想上班"),
        ("考研又没过", "落榜"),
        ("没能考上", "落榜"),
        ("我不太开心", "伤心"),
        ("don't want to work", "不想上班"),
        ("不得不上班", "上班"),
        ("特别开心", "快乐"),
        ("困死了还要开会", "开会"),
    ],
)
def test_a_denial_turns_the_subject_and_a_seeming_one_does_not(topic, subject):
    assert theme(topic).subjects[0] == subject


def test_a_word_of_verse_is_its_own_subject_and_title():
    found = theme("渔歌")
    assert "渔歌" not in tables.lexicon()
    assert (found.subjects, found.title, found.understood) == (("渔歌",), "渔歌", True)


@pytest.mark.parametrize(("word", "like"), [("海豚", "鲸"), ("雁荡山", "山"), ("鸵鸟", "鸟")])
def test_a_like_thing_stays_the_subject_and_borrows_images(word, like):
    assert (theme(word).subjects, theme(word).images) == ((word,), theme(like).images)


def test_a_word_outside_the_lexicon_is_reached_by_similarity():
    assert "配偶" not in tables.lexicon()
    assert theme("配偶").subjects == ("夫妻",)


def test_two_subjects_blend_their_images():
    images = set(theme("雪夜读书").images)
    assert all(images & set(tables.lexicon()[head].images) for head in ("雪夜", "读书"))


def test_mourning_takes_no_joy_from_the_family():
    found = theme("爷爷去世")
    assert found.mood == "哀伤"
    assert {"喜", "贺"} <= found.banned
    assert set(found.images) <= set(tables.lexicon()[found.subjects[0]].images)


@pytest.mark.parametrize(
    ("topic", "banned", "allowed"),
    [
        ("结婚", {"死", "泪", "爆竹", "寿星"}, {"花烛", "喜"}),
        ("端午", {"中秋", "秋", "洞房"}, {"龙舟"}),
        ("中秋想家", {"桃花"}, {"泪", "中秋"}),
        ("空调店开张", {"死", "散"}, {"空"}),
        ("虎年", {"马", "犬"}, {"虎"}),
    ],
)
def test_bans_suit_the_occasion_and_spare_what_was_typed(topic, banned, allowed):
    assert banned <= theme(topic).banned
    assert allowed.isdisjoint(theme(topic).banned)


@pytest.mark.parametrize(
    ("topic", "day", "animal"),
    [
        ("春节", date(2026, 12, 21), "马"),
        ("春节", date(2026, 12, 22), "羊"),
        ("春节", date(2027, 2, 4), "羊"),
        ("过年", date(2027, 7, 1), "羊"),
        ("龙年春节", DAY, "龙"),
        ("春节 兔", DAY, "兔"),
        ("送马年迎羊年", date(2026, 7, 1), "羊"),
        ("2028年春节", DAY, "猴"),
    ],
)
def test_the_animal_is_the_named_one_or_else_the_calendars(topic, day, animal):
    assert (theme(topic, day).occasion, theme(topic, day).animal) == ("春节", animal)


@pytest.mark.parametrize("topic", ["", "  ", "qwzx", "？！"])
@pytest.mark.parametrize(("day", "season"), [(date(2027, 2, 3), "冬"), (date(2027, 2, 4), "春")])
def test_what_is_not_understood_gives_the_season(topic, day, season):
    assert (theme(topic, day).understood, theme(topic, day).season) == (False, season)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("ＣＡＴＳ", "cat"),
        (" 秋 天\u200b", "秋天"),
        ("❤️", "❤"),
        ("加班！！", "加班"),
        ("💪🏽", "💪"),
    ],
)
def test_the_way_of_typing_changes_nothing(typed, clean):
    assert theme(typed) == theme(clean)


_PIECES = st.sampled_from([*tables.lexicon(), *tables.classical_words()]) | st.text(max_size=4)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(_PIECES | st.sampled_from("不没的， "), max_size=6).map("".join))
def test_every_topic_gives_a_theme_that_agrees_with_itself(topic):
    found = theme(topic)
    assert found == theme(topic)
    assert 1 <= len(set(found.subjects)) == len(found.subjects) <= 2
    assert all(len(subject) <= 4 for subject in found.subjects)
    assert 4 <= len(found.images) <= 10
    assert 2 <= len(found.title) <= 6
    assert found.mood in MOODS
    assert not [word for word in found.banned if word in " ".join([topic, *found.images])]


def test_a_known_topic_loads_neither_jieba_nor_torch_and_a_sentence_is_silent():
    script = """
import sys
from models.understanding import interpret
interpret("加班")
assert "jieba" not in sys.modules
interpret("加班到深夜")
assert "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
