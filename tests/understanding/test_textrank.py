from models.understanding.textrank import textrank


def test_the_best_connected_word_wins():
    words = [*"月山水云风", *"月花鸟松竹", *"月江湖舟帆"]
    scores = textrank(words, dict.fromkeys(words, 1.0))
    assert max(scores, key=scores.get) == "月"


def test_the_prior_decides_where_the_graph_cannot():
    scores = textrank(["时候", "梅花"], {"时候": 1.0, "梅花": 3.0})
    assert scores["时候"] < scores["梅花"] == 1


def test_a_lone_word_is_ranked():
    assert textrank(["秋天"], {"秋天": 2.0}) == {"秋天": 1}
