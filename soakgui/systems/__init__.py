"""The games. This is the one place where their own types are erased."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import cast

from soakgui.core.base.errors import Refusal
from soakgui.core.base.text import listed, quoted
from soakgui.core.game.parts import Game


@cache
def _osrplus() -> object:
    from soakgui.systems.osrplus import GAME

    return GAME


@cache
def _storyteller() -> object:
    from soakgui.systems.storyteller import GAME

    return GAME


_LOADERS: dict[str, Callable[[], object]] = {"osrplus": _osrplus, "storyteller": _storyteller}


class _Games(Mapping[str, Game]):
    """By id. Each is loaded when it is first asked for, as a fight needs only its own."""

    def __getitem__(self, system: str) -> Game:
        return cast(Game, _LOADERS[system]())

    def __iter__(self) -> Iterator[str]:
        return iter(_LOADERS)

    def __len__(self) -> int:
        return len(_LOADERS)


GAMES = _Games()


def game_named(system: str) -> Game:
    if game := GAMES.get(system.casefold()):
        return game
    raise Refusal(f"The system must be {listed(GAMES, 'or')}, not {quoted(system)}")
