"""From a user's clones to shipped weights, on a toy corpus made of the project's own examples."""

import json
import lzma
from itertools import islice

import pytest
import torch

from models.network import weights
from models.training import corpus, int8, labels, loop, own, sources
from models.training.evaluation import perplexities, ship_if_better
from models.training.examples import is_development, read_examples
from models.training.optimizer import orthogonalise


def own_rows(name, count):
    with (own.FOLDER / name).open(encoding="utf-8") as file:
        return [row.rstrip("\n").split("\t") for row in islice(file, count)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    poems = [
        {
            "title": title,
            "authorName": "某",
            "dynasty": "唐",
            "content": [f"{x}。" for x in text.split()],
        }
        for _, _, title, text in own_rows("poems-people.tsv", 200)
    ]
    (root / "poetry/source/诗/唐").mkdir(parents=True)
    for name in ("poetry.唐.0000.json", "poetry.唐.0000.base.json"):
        (root / "poetry/source/诗/唐" / name).write_text(json.dumps(poems), encoding="utf-8")
    pairs = [row[3:5] for row in own_rows("couplets-life.tsv", 200)]
    pairs += [["改革花开香四海", "文明果硕誉千家"], ["字数不同", "上下联长短"]]
    (root / "couplets/train").mkdir(parents=True)
    for name, side in (("in.txt", 0), ("out.txt", 1)):
        text = "".join(" ".join(pair[side]) + " \r\n" for pair in pairs)
        (root / "couplets/train" / name).write_text(text, encoding="utf-8-sig")
    counts = sources.build(root / "poetry", root / "couplets", root / "files")
    assert counts == {sources.POEMS: 200, sources.COUPLETS: 202}
    corpus.prepare(root / "files", root / "prepared")
    return root


def test_clones_become_corpus_files(folder):
    first = (
        lzma.decompress((folder / "files" / sources.COUPLETS).read_bytes()).decode().split("\n")[0]
    )
    assert first.split("\t") == own_rows("couplets-life.tsv", 1)[0][3:5]


def test_sides_of_unequal_length_are_refused(folder, tmp_path):
    (tmp_path / "in.txt").write_text("春 风\n秋 月\n", encoding="utf-8")
    (tmp_path / "out.txt").write_text("夏 雨\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"2 lines but out\.txt has 1"):
        sources.build(folder / "poetry", tmp_path, tmp_path / "files")


def test_cleaning_drops_slogans_and_misshapen_pairs(folder):
    kept = list(read_examples(folder / "prepared/training.jsonl"))
    assert len(kept) > 350
    assert not any(map(is_development, kept))
    assert not [e for e in kept if e.lines[0] in ("改革花开香四海", "字数不同")]


def test_a_leg_learns_resumes_grows_and_ships(folder, monkeypatch):
    monkeypatch.setattr(loop, "own_examples", list)
    prepared, checkpoint, shipped = folder / "prepared", folder / "run.st", folder / "shipped.st"
    seen = list(read_examples(prepared / "training.jsonl"))
    (prepared / "development.jsonl").write_text(seen[0].dumps() + "\n", encoding="utf-8")

    def leg(steps, layers):
        """Let the clock tick once a step."""
        monkeypatch.setattr(loop, "monotonic", iter(range(1000)).__next__)
        shape = {"layers": layers, "width": 64, "rows": 8, "compiled": False}
        return list(loop.train(loop.Leg(prepared, checkpoint, steps / 60, start=None, **shape)))

    first = leg(2, layers=1)
    assert ship_if_better(checkpoint, prepared, shipped)
    before = perplexities(checkpoint, seen)
    second = leg(60, layers=2)
    assert second[0].characters > first[-1].characters
    assert all(after < 0.7 * before[name] for name, after in perplexities(checkpoint, seen).items())
    assert ship_if_better(checkpoint, prepared, shipped)
    assert weights.load(shipped).model.config.layers == 2
    checkpoint.unlink()
    leg(1, layers=1)
    assert not ship_if_better(checkpoint, prepared, shipped)


@pytest.mark.parametrize("shape", [(32, 96), (96, 32)])
def test_orthogonalising_evens_out_singular_values(shape):
    torch.manual_seed(0)
    values = torch.linalg.svdvals(orthogonalise(torch.randn(shape) * torch.rand(shape[1])))
    assert 0.6 < values.min() <= values.max() < 1.25


def test_the_int8_product_is_close():
    torch.manual_seed(0)
    left, right = torch.randn(40, 64) * torch.rand(40, 1), torch.randn(24, 64)
    assert (int8.product(left, right) - left @ right.T).norm() < 0.03 * (left @ right.T).norm()


@pytest.mark.parametrize(
    ("title", "subject"),
    [
        ("出塞曲八首", "出塞曲"),
        ("题郊居四绝 浮香", "浮香"),
        ("凌丹亭  其二", "凌丹亭"),
        ("句  其一", ""),
    ],
)
def test_a_title_gives_its_subject(title, subject):
    assert labels.title_subject(title) == subject
