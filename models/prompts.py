"""What the network is told about a request. Training describes its own examples the same way."""

from collections.abc import Callable
from random import Random

from models.forms import Form
from models.network.layout import Prompt
from models.outline.planner import couplet_outline, poem_outline
from models.request import Request
from models.taste import manner_words
from models.understanding import Theme


def couplet_topic(occasion: str, subjects: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((occasion, *subjects)))[:3]


def poem_topic(theme: Theme, random: Random) -> tuple[str, ...]:
    """Name the subject, and bridge it to verse with two of its images."""
    images = [image for image in theme.images[:6] if image not in theme.subjects]
    return (*theme.subjects, *random.sample(images, min(2, len(images))))


def occasion_of(theme: Theme) -> str:
    return f"{theme.animal}年" if theme.animal else theme.occasion


def draw_prompt(
    request: Request, form: Form, theme: Theme | None, random: Random, usable: Callable[[str], bool]
) -> Prompt:
    """Draw one beam's prompt. Only a line to match has no theme."""
    if theme is None:
        return Prompt(form.name)
    topic = poem_topic(theme, random)
    if request.kind == "couplet":
        keywords = couplet_outline(theme.images, random, usable)
        if theme.occasion:
            topic = couplet_topic(occasion_of(theme), theme.subjects)
    else:
        lines = len(form.template.shape)
        keywords = poem_outline(theme.images, lines, random, usable, manner_words(request.poet))
    return Prompt(form.name, topic, keywords, "", theme.mood, "exemplary", request.poet)
