"""Opening an encounter for a command."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from soakgui.core.base.errors import Refusal
from soakgui.storage import disk
from soakgui.storage.codec import Damaged
from soakgui.storage.encounter_file import EncounterFile
from soakgui.tracker import Tracker

# Far longer than the window waits, which must not freeze.
TURN_SECONDS = 60


def _as_typed(path: Path) -> str:
    # A leading dash would be taken for an option.
    name = str(path.absolute() if str(path).startswith("-") else path)
    return f'"{name}"' if os.name == "nt" else shlex.quote(name)


def opened(path: Path) -> Tracker:
    try:
        return Tracker.open(path)
    except Damaged as damage:
        if backup := EncounterFile(path).newest_good_backup():
            raise Refusal(
                f"{damage}. Its newest good backup is {backup.path};"
                f" `soakgui restore {_as_typed(path)}` puts that in its place"
            ) from damage
        raise


@contextmanager
def changing(path: Path) -> Iterator[Tracker]:
    """Locked from the reading to the saving, so that each command builds on the one before.

    Print afterwards: a slow reader of the output would keep the others waiting.
    """
    with disk.WritingLock(path, TURN_SECONDS):
        tracker = opened(path)
        yield tracker
        tracker.require_saved()
