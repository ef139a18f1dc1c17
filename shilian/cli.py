"""The `shilian` command. Imports stay inside the commands, so that each loads only its own."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ops.errors import ServiceError
from shilian import modelling

app = typer.Typer(
    help="诗联: classical Chinese poems and couplets, in Telegram or right here.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, the token among them
)

Words = Annotated[list[str] | None, typer.Argument(help="As after the command in chat.")]
Json = Annotated[bool, typer.Option("--json", help="Print the fields as one JSON object.")]
Seed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same piece.")]

_VERSE = {
    "poem": "Write a poem on a topic. Options such as 五律, 新韵 or 仿李白 are further words.",
    "acrostic": "Write a poem whose lines begin with 2-8 given characters.",
    "couplet": "Write a couplet with its 横批. Options: 四言 … 十三言, 嵌:NAME.",
    "match": "Write the line that faces a given one.",
    "check": "Check the metre of a poem or couplet; - reads it from standard input.",
}
_SERVICES = {
    "chat": "Talk to the bot in the terminal, through the queue and the database.",
    "serve": "Run the Telegram bot and a worker in one process.",
    "bot": "Run the Telegram bot alone, with workers behind Redis.",
    "worker": "Run a worker alone, behind Redis.",
}


def _verse_command(kind: str) -> Callable[..., None]:
    def command(words: Words = None, as_json: Json = False, seed: Seed = None) -> None:
        from shilian.answering import Answerer

        text = _read(Path("-")) if words == ["-"] else " ".join(words or ())
        fields = Answerer().answer(f"/{kind} {text}", seed)
        if as_json:
            typer.echo(json.dumps(fields, ensure_ascii=False))
        else:
            typer.echo(fields["text"], err="error" in fields)
        raise typer.Exit(int("error" in fields))

    return command


def _service_command(name: str) -> Callable[[], None]:
    def command() -> None:
        from ops.settings import load_settings
        from shilian import services

        getattr(services, name)(load_settings())

    return command


def _read(path: Path) -> str:
    try:
        return (sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()).decode(
            "utf-8-sig"
        )
    except UnicodeDecodeError as error:
        raise ServiceError(
            f"{path} is not UTF-8 text (byte {error.start}): save it as UTF-8."
        ) from None


for _kind, _help in _VERSE.items():
    app.command(_kind, help=_help, rich_help_panel="Verse")(_verse_command(_kind))


@app.command(rich_help_panel="Verse")
def batch(
    file: Annotated[Path, typer.Argument(help="One chat command a line; - is standard input.")],
    seed: Seed = None,
) -> None:
    r"""Answer many commands, one JSON line each, in order. \n stands for a line break."""
    from shilian.answering import Answerer, line_seed
    from shilian.progress import track

    rows = _read(file).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    commands = [(number, row) for number, row in enumerate(rows, 1) if row.strip()]
    answerer = Answerer()
    for count, (number, row) in enumerate(track(commands, "Writing"), 1):
        fields = answerer.answer(
            row.replace("\\n", "\n"), None if seed is None else line_seed(seed, count)
        )
        typer.echo(json.dumps({**fields, "line": number}, ensure_ascii=False))


for _name, _help in _SERVICES.items():
    app.command(_name, help=_help, rich_help_panel="The bot")(_service_command(_name))
for _name, _command in modelling.COMMANDS.items():
    app.command(_name, rich_help_panel="The model")(_command)


def main() -> None:
    try:
        app(prog_name="shilian")
    except (ServiceError, OSError) as error:
        sys.exit(str(error))
