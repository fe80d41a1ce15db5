"""A combatant's face, for the GM and for players."""

from functools import lru_cache
from typing import NamedTuple

from soakgui.core.base.emblems import glyphs, guessed
from soakgui.core.base.text import split_number
from soakgui.core.state.encounter import Combatant, Side


class Face(NamedTuple):
    """The emblem stands in for a portrait that is not given, or is missing."""

    side: Side
    emblem: str
    portrait: str = ""


@lru_cache(maxsize=256)
def _face(name: str, side: Side, emblem: str, portrait: str) -> Face:
    return Face(
        side,
        emblem if emblem and emblem in glyphs() else guessed(split_number(name)[0], side),
        portrait,
    )


def true_face(each: Combatant) -> Face:
    return _face(each.name, each.side, each.emblem, each.portrait)


def face_seen(each: Combatant) -> Face:
    """An alias has a face of its own."""
    if not each.alias:
        return true_face(each)
    return _face(each.alias, each.side, each.alias_emblem, each.alias_portrait)
