from models.prosody import check, describe


def test_the_reply_shows_tones_rhyme_and_outcome():
    reply = describe(check("《登鹳雀楼》白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"))
    for part in ("五绝", "按平水韵检查", "合律", "登鹳雀楼", "白日依山尽\n仄仄平平仄", "十一尤"):
        assert part in reply


def test_the_reply_places_each_fault_and_offers_the_ancient_style():
    reply = describe(check("渭城朝雨浥轻尘，客舍青青柳色新。劝君更尽一杯酒，西出阳关无故人。"))
    assert "第3句第2字（失粘）：「君」" in reply
    assert reply.index("失粘") < reply.index("古绝")


def test_a_couplet_with_a_banner_is_told_its_side():
    reply = describe(check("上联：天增岁月人增寿\n下联：春满乾坤福满门\n横批：四季长春"))
    assert "下联第1字（横批）" in reply
    assert "平水韵和新韵" in reply
    assert "上联贴右边" in reply


def test_the_worst_text_fits_one_message():
    reply = describe(check("上联：" + "春风" * 120 + "\n下联：" + "风春花" * 80))
    assert len(reply) <= 4096
    assert "从略" in reply
