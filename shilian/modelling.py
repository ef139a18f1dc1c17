"""The commands that build the corpus, train the writer and measure it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ops.errors import ServiceError

Corpus = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The corpus folder.")]
Run = Annotated[Path, typer.Option(help="Where the cleaned corpus and the checkpoint are kept.")]


def data(
    target: Annotated[Path, typer.Argument(help="The corpus folder to write.")],
    poetry: Annotated[Path, typer.Option(exists=True, help="A clone of snowtraces/poetry-source.")],
    couplets: Annotated[Path, typer.Option(exists=True, help="wb14123/couplet-dataset, unpacked.")],
) -> None:
    """Build the corpus files from your own copies of two public data sets."""
    from models.training.sources import build
    from shilian.progress import working

    try:
        with working("Converting"):
            counts = build(poetry, couplets, target)
    except ValueError as error:
        raise ServiceError(str(error)) from None
    for name, count in counts.items():
        typer.echo(f"{target / name}: {count:,} rows")


def train(
    corpus: Corpus,
    minutes: Annotated[float, typer.Option(min=0.001, help="The length of this leg.")] = 60,
    run: Run = Path("runs"),
    rates: Annotated[
        tuple[float, float],
        typer.Option(help="First and last learning rate, as shares of the peak."),
    ] = (1.0, 0.0),
    mix: Annotated[str, typer.Option(help="broad or finish.")] = "finish",
    layers: Annotated[int, typer.Option(min=1, help="More than the weights have adds layers.")] = 4,
    width: Annotated[int, typer.Option(min=64, help="With --fresh; a multiple of 64.")] = 384,
    rows: Annotated[int, typer.Option(min=1, help="Rows of 96 positions in a step.")] = 48,
    fresh: Annotated[bool, typer.Option(help="Without a checkpoint, start from nothing.")] = False,
    clean: Annotated[bool, typer.Option(help="Clean the corpus again, after it changed.")] = False,
    compiled: Annotated[bool, typer.Option(help="Use torch.compile; needs a C++ compiler.")] = True,
    ship: Annotated[
        bool, typer.Option(help="Replace the package's weights if these are better.")
    ] = False,
) -> None:
    """Train the writer for one leg, from the run's checkpoint or else the shipped weights."""
    from models.network.engine import resolve_device
    from models.network.weights import SHIPPED
    from models.training import loop
    from models.training.corpus import prepare
    from models.training.evaluation import ship_if_better
    from ops.settings import load_settings
    from shilian.progress import bar, working

    if mix not in loop.MIXES:
        raise ServiceError(f"--mix is one of {', '.join(loop.MIXES)}.")
    if width % 64:
        raise ServiceError("--width is a multiple of 64.")
    prepared, checkpoint = run / "corpus", run / "writer.safetensors"
    if clean or not (prepared / "training.jsonl").exists():
        with working("Cleaning the corpus"):
            typer.echo(f"Pieces: {dict(prepare(corpus, prepared))}")
    device = str(resolve_device(load_settings().device))
    start = None if fresh else SHIPPED
    leg = loop.Leg(
        prepared, checkpoint, minutes, rates, mix, start, layers, width, rows, device, compiled
    )
    with bar() as progress:
        task = progress.add_task("Training", total=60 * minutes)
        for report in loop.train(leg):
            progress.update(task, completed=report.seconds, description=f"Loss {report.loss:.2f}")
            if report.perplexities:
                scores = ", ".join(f"{k} {v:.1f}" for k, v in report.perplexities.items())
                typer.echo(f"{report.characters:,} characters; development perplexity: {scores}")
    if ship:
        typer.echo(
            "Shipped." if ship_if_better(checkpoint, prepared) else "Not better: not shipped."
        )


def tables(
    corpus: Corpus,
    names: Annotated[list[str], typer.Argument(help="Which tables: see docs/training.md.")],
    run: Run = Path("runs"),
) -> None:
    """Rebuild word tables and filters inside the package."""
    from models.training.tables import builders
    from shilian.progress import track

    known = builders(corpus, run / "corpus")
    if unknown := set(names) - set(known):
        raise ServiceError(f"No table {unknown.pop()}: there are {', '.join(known)}.")
    for name in track(names, "Building"):
        known[name]()


def evaluate(
    corpus: Corpus,
    weights: Annotated[Path | None, typer.Option(exists=True, help="Default: the shipped.")] = None,
) -> None:
    """Print, as JSON, the perplexity on the corpus's eval files and the checker's view of them."""
    from models.network.weights import SHIPPED
    from models.training.evaluation import held_out, perplexities
    from models.training.metre_report import judge_corpus
    from shilian.progress import working

    examples = held_out(corpus)
    with working("Measuring"):
        figures = {
            "perplexity": perplexities(weights or SHIPPED, examples),
            "metre": judge_corpus(e.lines for e in examples if e.form != "对联"),
        }
    typer.echo(json.dumps(figures, ensure_ascii=False, indent=2))


COMMANDS: dict[str, Callable[..., None]] = {
    "data": data,
    "train": train,
    "tables": tables,
    "eval": evaluate,
}
