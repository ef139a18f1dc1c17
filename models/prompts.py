"""What the network is told about a request. Training describes its own examples the same way."""

from collections.abc import Callable
from random import Random

from models.forms import Form
from models.network.layout import Prompt
from models.outline.courses import draw_course
from models.outline.planner import couplet_outline, poem_outline
from models.request import Request
from models.understanding import Theme

COURSE_SHARE = 0.7  # of outlines that follow a real piece, where the subject has one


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
    mood, lines = theme.mood, len(form.template.shape)
    about, topic = theme.subjects, poem_topic(theme, random)
    if request.kind == "couplet" and theme.occasion:
        about = topic = couplet_topic(occasion_of(theme), theme.subjects)
    keywords = draw_course(about, lines, mood, request.poet, random)
    if not keywords or random.random() > COURSE_SHARE or not all(map(usable, keywords)):
        keywords = (
            couplet_outline(theme.images, random, usable)
            if request.kind == "couplet"
            else poem_outline(theme.images, lines, random, usable)
        )
    return Prompt(form.name, topic, keywords, "", mood, "exemplary", request.poet)
