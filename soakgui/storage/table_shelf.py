"""Random tables: the ones that ship with the program, and the user's own."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec import json

from soakgui.core.base.limits import MAX_ENCOUNTER_BYTES
from soakgui.core.base.random_tables import RandomTable, read_rows
from soakgui.core.base.record import Record
from soakgui.core.base.text import clean_name, clean_note, name_key, sentence
from soakgui.core.game.parts import Game
from soakgui.core.play import journal, table_rolls
from soakgui.core.play.fight import Action
from soakgui.storage import codec, disk, migration
from soakgui.storage.backups import Backups
from soakgui.storage.library import Library
from soakgui.storage.places import data_folder, resource


class _Shelf(Record, frozen=True):
    format: int
    tables: tuple[RandomTable, ...] = ()


def _path() -> Path:
    return data_folder() / "library" / "tables.json"


def encode(tables: Iterable[RandomTable]) -> bytes:
    return json.encode(_Shelf(codec.FORMAT, tuple(tables)))


def decode(data: bytes, name: str) -> tuple[RandomTable, ...]:
    return codec.decode(migration.current(data, "library", name), _Shelf, name).tables


def own() -> tuple[RandomTable, ...]:
    try:
        return decode(disk.read_limited(_path(), MAX_ENCOUNTER_BYTES, "a library"), str(_path()))
    except disk.Missing:
        return ()


def built_in(game: Game) -> list[RandomTable]:
    paths = (
        path
        for folder in ("", game.id)
        for path in sorted(resource("tables", folder).glob("*.txt"))
    )
    return [
        RandomTable(sentence(p.stem.replace("-", " ")), p.read_text(encoding="utf-8"))
        for p in paths
    ]


def everything(game: Game) -> dict[str, RandomTable]:
    """By the key of their names. The user's take the place of built-in namesakes."""
    return {name_key(each.name): each for each in (*built_in(game), *own())}


def checked(name: str, text: str) -> RandomTable:
    title = read_rows(text).title
    return RandomTable(clean_name(name or title, "A table's name"), clean_note(text))


def change(tables: Iterable[RandomTable], without: str = "", *also_without: str) -> None:
    gone = set(map(name_key, (without, *also_without)))
    disk.make_folder(_path().parent)
    with disk.WritingLock(_path()):
        kept = {key: each for each in own() if (key := name_key(each.name)) not in gone}
        data = encode((kept | {name_key(each.name): each for each in tables}).values())
        migration.replace_file(_path(), data)
        Backups(_path()).add(data)


def journal_action(game: Game, text: str, *, shared: bool) -> Action:
    """A line that is a table's name, alone or after `roll`, rolls on it."""
    try:
        tables = everything(game)
    except codec.Damaged:
        tables = {}  # Notes must still be written. The dialog of tables names the damage.
    if table := tables.get(name_key(text)) or tables.get(name_key(text).removeprefix("roll ")):
        names = [each.name for each, _ in Library(game).everything()[0]]
        return partial(table_rolls.roll, table=table, templates=names, shared=shared)
    return partial(journal.write, text=text, shared=shared)
