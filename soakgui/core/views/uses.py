"""What can be used or spent just now."""

from collections.abc import Sequence
from typing import NamedTuple

from soakgui.core.game.abilities import meaning, use_of
from soakgui.core.game.counters import Cost
from soakgui.core.play import abilities, healing, spending
from soakgui.core.play.fight import Fight
from soakgui.core.play.fight_view import FightView
from soakgui.core.state.encounter import Ability


class Choice(NamedTuple):
    """An ability, a healing that one gives oneself, or else a counter to spend."""

    who: int
    name: str
    about: str
    ability: Ability | None = None
    healing: str = ""
    counter: str = ""

    def carry_out(self, fight: Fight, targets: Sequence[int], amount: int = 1) -> None:
        if self.ability:
            abilities.use(fight, self.who, self.ability, targets)
        elif self.healing:
            healing.heal(fight, self.healing, [self.who])
        else:
            spending.spend(fight, [self.who], Cost(amount, self.counter))


def rescues(fight: FightView) -> list[Choice]:
    cost = fight.game.rescue
    return [
        Choice(each.id, f"Save {each.name} for {cost}", "Is stabilized at once", healing=text)
        for each in fight.combatants
        if each.side == "party" and (text := healing.rescue(fight, each.id))
    ]


def choices(fight: FightView, users: Sequence[int]) -> list[Choice]:
    found = rescues(fight)
    for who in dict.fromkeys(users):
        each = fight[who]
        for ability in each.abilities:
            why_not = spending.cannot_act(fight, who, use_of(fight.game, ability.does).cost)
            found.append(
                Choice(who, ability.name, why_not or meaning(fight.game, ability), ability)
            )
        found += [
            Choice(who, f"Spend {c.name}", f"{c.now} of {c.most} left", counter=c.name)
            for c in each.counters
        ]
    return found
