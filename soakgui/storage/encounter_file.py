"""One encounter's file: opening it, saving it without overwriting anyone, and recovering it."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from soakgui.core.base.errors import Refusal
from soakgui.core.base.limits import MAX_ENCOUNTER_BYTES
from soakgui.core.game.parts import Game
from soakgui.core.play.fight_view import FightView
from soakgui.core.play.setting_up import house_rules
from soakgui.core.state.encounter import check_consistent
from soakgui.core.state.history import History, Step
from soakgui.storage import codec, disk, migration
from soakgui.storage.backups import Backups
from soakgui.systems import game_named


class Conflict(Refusal):
    """The file has changed since it was read."""


class Gone(disk.WriteFailed):
    """The file was moved or deleted. To make it again would put the fight in two places."""


class _System(msgspec.Struct):
    system: str


class _Peek(msgspec.Struct):
    encounter: _System


class Backup(NamedTuple):
    path: Path
    history: History


def step_type(game: Game) -> Any:
    generic: Any = Step
    return generic[game.sheet_type, game.report_type]


def decode_history(data: bytes, name: str) -> History:
    data = migration.current(data, "encounter", name)
    system = codec.decode(data, _Peek, name).encounter.system
    generic: Any = History
    try:
        game = game_named(system)
        history: History = codec.decode(data, generic[game.sheet_type, game.report_type], name)
        check_consistent(history.encounter)
        FightView(game, history.encounter).named_tags()
        rules = house_rules(game, history.encounter.rules)
    except codec.Damaged:
        raise
    except Refusal as refusal:
        raise codec.Damaged(f"{name} is damaged: {refusal}") from refusal
    return replace(history, encounter=replace(history.encounter, rules=rules, system=game.id))


class _Encoded:
    """The JSON of a sequence that changes only at its ends, kept from one save to the next."""

    def __init__(self) -> None:
        self._items: tuple[object, ...] = ()
        self._sizes: list[int] = []
        self._text = bytearray(b"[")
        """After the bracket, each item with a comma, or with the closing bracket if it is last."""

    def of(self, items: tuple[object, ...]) -> msgspec.Raw:
        """Not for an empty sequence."""
        old, sizes, text = self._items, self._sizes, self._text
        if items is not old:
            dropped = int(len(old) > 1 and items[0] is old[1])
            kept = min(len(items), len(old) - dropped)
            if items[:kept] != old[dropped : dropped + kept]:
                kept = 0
            fresh = [msgspec.json.encode(each) + b"," for each in items[kept:]]
            del text[len(text) - sum(sizes[dropped + kept :]) :], sizes[dropped + kept :]
            del text[1 : 1 + sum(sizes[:dropped])], sizes[:dropped]
            text[-1:] = b"," if sizes else b"["
            text += b"".join(fresh)
            text[-1:] = b"]"
            sizes += map(len, fresh)
            self._items = items
        return msgspec.Raw(bytes(text))


class Encoder:
    def __init__(self) -> None:
        self._parts = {name: _Encoded() for name in ("log", "undo", "redo", "pictures")}

    def _encode(self, history: History) -> bytes:
        parts = {
            k: part.of(items) for k, part in self._parts.items() if (items := getattr(history, k))
        }
        return msgspec.json.encode(replace(history, **parts))

    def fitted(self, history: History) -> tuple[History, bytes]:
        """The history and its bytes, less the oldest undo steps if the file would be too large."""
        while len(data := self._encode(history)) > MAX_ENCOUNTER_BYTES:
            if not history.undo:
                raise codec.too_large()
            history = replace(history, undo=history.undo[len(history.undo) // 2 + 1 :])
        return history, data


class EncounterFile:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.backups = Backups(self.path)
        self._known: bytes | None = None
        self._has_saved = False

    @cached_property
    def _lock(self) -> disk.WritingLock:
        return disk.WritingLock(self.path)

    def _read(self) -> bytes:
        return disk.read_limited(self.path, MAX_ENCOUNTER_BYTES, "an encounter file")

    def load(self) -> History:
        data = self._read()
        history = decode_history(data, self.path.name)
        self._known = data
        return history

    def check_unchanged(self) -> None:
        """By content: a clock can miss a change, and a sync tool may touch without changing."""
        if self._known is None:
            if os.path.lexists(self.path):
                raise Conflict(f"{self.path} already exists")
            return
        try:
            unchanged = self._read() == self._known
        except disk.Missing as missing:
            raise Gone(f"{self.path} has been moved or deleted") from missing
        except disk.Unreadable as unreadable:
            raise disk.WriteFailed(str(unreadable)) from unreadable
        except Refusal:
            unchanged = False
        if not unchanged:
            raise Conflict(f"{self.path.name} was changed by another program, and is left as it is")

    def found_at(self, path: Path) -> "EncounterFile":
        """Only the very file will do, since the next save overwrites it."""
        found = EncounterFile(path)
        if found._read() != self._known:
            raise Refusal(
                f"{path.name} is not this encounter as it was last saved, and is left as it is"
            )
        found._known = self._known
        return found

    def save(self, data: bytes) -> None:
        with self._lock:
            self.check_unchanged()
            if self._known is None:
                disk.make_folder(self.path.parent)
            elif not self._has_saved:
                migration.before_overwriting(self.path, self._known)
            disk.write_whole(self.path, data)
            self._known = data
            if not self._has_saved:
                self._has_saved = True
                disk.sweep(self.path)
            self.backups.add(data)

    def newest_good_backup(self) -> Backup | None:
        for path in self.backups.newest_first():
            with suppress(Refusal):
                return Backup(path, EncounterFile(path).load())
        return None

    def restore(self) -> Path | None:
        """Put the newest good backup in place, and return where the damaged file is kept."""
        if not (backup := self.newest_good_backup()):
            raise Refusal(f"{self.path.name} has no good backup")
        with self._lock:
            try:
                self.load()
            except disk.Missing:
                kept = None
            except codec.Damaged:
                kept = disk.keep_damaged(self.path)
            else:
                raise Refusal(f"{self.path.name} is not damaged, and is left as it is")
            disk.write_whole(self.path, msgspec.json.encode(backup.history))
        return kept
