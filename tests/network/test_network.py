import pytest
import torch

from models.network import layout, weights
from models.network.engine import TransformerEngine
from models.network.layout import Prompt
from models.network.transformer import Config, Transformer, visibility
from models.network.vocabulary import UNKNOWN, Vocabulary
from models.training.batches import pack

LINES = ["春风吹柳，细雨湿花", "秋月照人，寒霜染叶"]
VOCABULARY = Vocabulary("".join(sorted(set("".join(LINES)) - {"，"})))
PROMPTS = [Prompt("对联", ("春风", "月"), ("柳", "秋月"), mood="闲适"), Prompt("对联")]


@pytest.fixture
def model():
    torch.manual_seed(0)
    network = Transformer(Config(len(VOCABULARY), 2, 64))
    for parameter in network.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    return network.requires_grad_(False)


def whole(model, *pieces):
    batch = pack([list(pieces)], sum(len(targets) for _, targets in pieces))
    return model.head(model(batch.rows, visibility(batch.pieces)))[0]


@pytest.mark.parametrize("given", [0, 8])
def test_the_cache_gives_the_logits_of_a_whole_pass(model, given):
    ids = VOCABULARY.encode("".join(LINES).replace("，", ""))
    engine = TransformerEngine(
        weights.Weights(model, VOCABULARY, {}), torch.device("cpu"), quantised=False
    )
    cursor = engine.open(PROMPTS, layout.slots(layout.shape_of(LINES)), ids[:given], copies=2)
    expected = [whole(model, layout.encode(p, LINES, VOCABULARY))[-len(ids) :] for p in PROMPTS]
    for index in range(given, len(ids) - 1):
        for row, logits in ((0, expected[0]), (2, expected[1])):
            torch.testing.assert_close(
                cursor.logits[row + index % 2], logits[index], atol=1e-4, rtol=0
            )
        # The true text hops between two rows, and the other is spoilt each time.
        written = torch.tensor([ids[: index + 1]] * 4)
        written[index % 2 :: 2, -1] = UNKNOWN
        cursor.advance(torch.tensor([0, 0, 2, 2]) + index % 2, written)


def test_pieces_packed_in_one_row_do_not_see_each_other(model):
    first, second = (layout.encode(prompt, LINES, VOCABULARY) for prompt in PROMPTS)
    alone = whole(model, second)
    torch.testing.assert_close(whole(model, first, second)[-len(alone) :], alone, atol=1e-4, rtol=0)


def test_no_position_sees_the_character_that_it_predicts(model):
    changed = [LINES[0], LINES[1][:2] + "花" + LINES[1][3:]]
    before, after = (
        whole(model, layout.encode(PROMPTS[1], x, VOCABULARY)) for x in (LINES, changed)
    )
    torch.testing.assert_close(before[:11], after[:11])
    assert not torch.allclose(before[11], after[11])


def test_weights_survive_quantising(model, tmp_path):
    path = tmp_path / "writer.safetensors"
    weights.save(weights.Weights(model, VOCABULARY, {"characters": 7}), path)
    loaded = weights.load(path)
    piece = layout.encode(PROMPTS[0], LINES, VOCABULARY)
    torch.testing.assert_close(whole(loaded.model, piece), whole(model, piece), atol=0.15, rtol=0)
    assert loaded.history == {"characters": 7}
    assert loaded.vocabulary.characters == VOCABULARY.characters
    assert len(loaded.version) == 12


def test_int8_inference_stays_close(model):
    piece = layout.encode(PROMPTS[0], LINES, VOCABULARY)
    exact = whole(model, piece)
    TransformerEngine(weights.Weights(model, VOCABULARY, {}), torch.device("cpu"))
    assert (whole(model, piece) - exact).norm() < 0.1 * exact.norm()
