import pytest

from models.screen import disparaging, offensive, sloganeering, unfit_to_learn
from models.screen.lists import abuse, table

SCREENS = (unfit_to_learn, offensive, disparaging)


@pytest.mark.parametrize(
    ("text", "caught"),
    [
        ("傻逼", 3),
        ("人人都拍马屁", 3),
        ("举国同圆中国梦", 3),
        ("堪笑奥巴马", 3),
        ("不教胡虏度阴山", 2),
        ("倭船夜渡", 2),
        ("万家同奔小康", 2),
        ("老去功名付鬼神", 1),
        ("柴门闻狗吠", 1),
        ("玉人何处教吹箫", 0),
        ("借问大将霍嫖姚", 0),
        ("山花烂漫六畜兴", 0),
        ("", 0),
    ],
)
def test_each_screen_is_harsher_than_the_last(text, caught):
    assert [screen(text) for screen in SCREENS] == [False] * (3 - caught) + [True] * caught


def test_no_innocent_phrase_disarms_a_listed_word():
    verse = [word for group in table("verse")["unfit"].values() for word in group.split()]
    words = abuse("anywhere", "whole", "insults") + verse
    assert [word for word in words if not unfit_to_learn(word)] == []


def test_the_users_own_characters_pass_and_nothing_else_with_them():
    assert not offensive("小康门第春常在", own="小康")
    assert not disparaging("狗吠深巷中", own="狗剩")
    assert disparaging("狗与贼同行", own="狗剩")


def test_campaign_words_spoil_a_couplet_but_not_an_old_poem():
    line = "腰镰刈葵藿"
    assert sloganeering(line)
    assert not unfit_to_learn(line)
    assert not sloganeering("春风得意马蹄疾")
