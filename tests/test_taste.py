from models.request import Request
from models.taste import Taste, manner_words
from models.understanding import interpret


def taste(topic, **fields):
    return Taste(Request("poem", topic, "七绝", **fields), interpret(topic))


def test_a_phrase_of_the_poets_beats_nonsense_at_the_rhyme():
    phrase = taste("大海").phrase
    assert phrase("小楼独倚月如钩", True) > phrase("小楼独倚月蝉蕉", True) + 3


def test_the_topic_is_favoured_and_filler_is_not():
    liking, image = taste("大海"), interpret("大海").images[0]
    assert liking.phrase(image, False) > liking.phrase("小楼", False) > liking.phrase("不知", False)
    assert liking.characters["海"] > 0 > liking.characters["莫"]


def test_a_poem_of_two_seasons_loses():
    assert taste("大海").whole("桃花 黄叶") < taste("大海").whole("菊花 黄叶") == 0


def test_a_poet_brings_words_of_their_own():
    character = manner_words("李商隐")[0][0]
    assert taste("夏天", poet="李商隐").characters[character] > taste("夏天").characters[character]


def test_asking_for_a_light_mood_bans_sad_words():
    assert "愁" in interpret("秋天", mood="闲适").banned - interpret("秋天").banned


def test_words_that_poets_have_faced_score_above_a_false_parallel():
    facing = taste("大海").facing
    assert facing("明月", "清风") == facing("清风", "明月") > facing("吃过", "清风")
