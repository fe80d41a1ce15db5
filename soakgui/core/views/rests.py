"""What a rest would do, if every roll succeeds."""

from typing import NamedTuple

from soakgui.core.base.gauges import Gauge
from soakgui.core.base.stays import Stay, day_of, time_in_short, time_in_words
from soakgui.core.base.text import joined, sentence
from soakgui.core.play import resting
from soakgui.core.play.fight import working_copy
from soakgui.core.play.fight_view import FightView

MOST_SHOWN, _MOST_STEPS = 12, 12


class Milestone(NamedTuple):
    """One stop on a hero's timeline."""

    mends: str
    when: str
    is_reached: bool


class Outlook(NamedTuple):
    name: str
    before: tuple[Gauge, ...]
    after: tuple[Gauge, ...]
    stages: tuple[Milestone, ...]
    remark: str


class RestPreview(NamedTuple):
    headline: str
    heroes: list[Outlook]


def _outlook(fight: FightView, rested: FightView, who: int) -> Outlook:
    gauges, before, after = fight.game.sheets.gauges, fight[who], rested[who]
    whole, left = (resting.course(each, who, True) for each in (fight, rested))
    stages = [
        Milestone(m.mends, time_in_short(m.hours), n < len(whole) - len(left))
        for n, m in enumerate(whole)
    ]
    if len(stages) > _MOST_STEPS:
        stages = [stages[n * len(stages) // _MOST_STEPS - 1] for n in range(1, _MOST_STEPS + 1)]
    needs = " in care" if len(resting.course(rested, who, False)) < len(left) else ""
    remark = joined(
        " · ",
        "wakes" if before.state != after.state else None,
        *(f"{c.name} ends" for c in before.conditions if not after.condition(c.name)),
        *(f"{c.name} {c.now}/{c.most}" for c in after.counters if c not in before.counters),
        f"{time_in_words(left[-1].hours)} more{needs}" if left else "healed" if whole else "unhurt",
    )
    return Outlook(
        before.name, gauges(before.sheet), gauges(after.sheet), tuple(stages), sentence(remark)
    )


def rest_preview(fight: FightView, stay: Stay) -> RestPreview:
    rested = working_copy(fight)
    resting.rest(rested, stay, hopeful=True)
    heroes = resting.resters(fight)[:MOST_SHOWN]
    is_rolled = stay.care and fight.rules.get("recovery") == "rolled"
    headline = joined(
        " ",
        f"{time_in_words(rested.hours - fight.hours)}:",
        f"it will be day {day_of(rested.campaign_hours):,}.",
        "This is the best case, as each wound also takes a Stamina roll." if is_rolled else None,
    )
    return RestPreview(headline, [_outlook(fight, rested, who) for who in heroes])
