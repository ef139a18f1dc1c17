"""The season and the zodiac animal of a day in China."""

from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

SEASONS = "春夏秋冬"
ANIMALS = "鼠牛虎兔龙蛇马羊猴鸡狗猪"
_START_OF_SPRING = 3  # the index of 立春 among the solar terms, which tyme4py counts from 冬至


def today_in_china() -> date:
    return datetime.now(ZoneInfo("Asia/Shanghai")).date()


def season_of(day: date) -> str:
    """Give the season by the solar terms: spring runs from 立春 to 立夏."""
    term: int = _solar(day).get_term().get_index()
    return SEASONS[(term - _START_OF_SPRING) % 24 // 6]


def animal_of_year(year: int) -> str:
    return ANIMALS[(year - 4) % 12]


def new_year_animal(day: date) -> str:
    """Give the animal that a New Year piece names: from 冬至 on, the coming year's."""
    past_solstice = day.month == 12 and _solar(day).get_term().get_index() == 0
    return animal_of_year(day.year + past_solstice)


def _solar(day: date) -> Any:
    from tyme4py.solar import SolarDay

    return SolarDay.from_ymd(day.year, day.month, day.day)
