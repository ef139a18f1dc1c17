"""Progress bars, on standard error and only in a terminal, so that output can be piped."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

T = TypeVar("T")


def bar() -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    )


def track(items: Sequence[T], description: str) -> Iterator[T]:
    with bar() as progress:
        yield from progress.track(items, description=description)


@contextmanager
def working(description: str) -> Iterator[None]:
    """Show that work of unknown length goes on."""
    with bar() as progress:
        progress.add_task(description, total=None)
        yield
