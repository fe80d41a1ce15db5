"""Starts and keys beside those of release 1.0.0, by turns, on a fight that the release makes."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.benchmark.measures import Took, medians, report_took
from tests.benchmark.starts import OURS, launched

PRESENT = Path(__file__).resolve().parents[2]
# Starts differ by a tenth from one to the next, and two processes of one version by a few hundredths.
STARTS, PLAYS, ROUNDS = 100, 8, 100
KEYS = ("digit to damage dialog", "hit", "undo", "next turn")
MAKE = """
import sys
from soakgui.systems import GAMES
from tests.benchmark import played, stored
stored(sys.argv[1], played(GAMES[sys.argv[2]], 20, 300))
"""
# Both versions have `start`, and both tune the collector once they have started.
PLAY = """
import gc, sys, time
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from soakgui.ui.app import start
application, window = start(None)
window.resize(1366, 730)
window.activateWindow()
QTest.qWaitForWindowActive(window)
gc.freeze()
gc.set_threshold(5_000)
plain, control = Qt.NoModifier, Qt.ControlModifier
keys = (Qt.Key_3, plain), (Qt.Key_Return, plain), (Qt.Key_Z, control), (Qt.Key_N, plain)
for _ in sys.stdin:
    for key in keys:
        began, used = time.perf_counter(), time.process_time()
        QTest.keyClick(window.windowHandle(), *key)
        application.processEvents()
        print((time.perf_counter() - began) * 1000, (time.process_time() - used) * 1000, flush=True)
    application.sendPostedEvents(None, QEvent.DeferredDelete)
"""


def player(folder, source):
    return subprocess.Popen(
        [sys.executable, "-c", PLAY],
        cwd=source,
        env=os.environ | {"SOAKGUI_DATA_DIR": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def round_of_keys(process):
    print(file=process.stdin, flush=True)
    return [Took(*map(float, process.stdout.readline().split())) for _ in KEYS]


def start_time(folder, source):
    with launched(OURS, folder, source=source) as (took, _):
        return [took]


def by_turns(count, measure, versions):
    """Each version goes first in every other turn."""
    orders = (1 if n % 2 else -1 for n in range(count))
    return [[measure(*each) for each in versions[::order]][::order] for order in orders]


def play(versions):
    with ExitStack() as stack:
        players = [(stack.enter_context(player(*each)),) for each in versions]
        return by_turns(ROUNDS, round_of_keys, players)


def report_turns(game, names, turns):
    for n, name in enumerate(names):
        then, now = (medians(turn[version][n] for turn in turns) for version in (0, 1))
        report_took(f"{game.id}: {name}, 1.0.0", then)
        report_took(f"{game.id}: {name}", now, then, 1)


def report_against_release(folder, game, release):
    if not release:
        return
    versions = [(folder / "then", release.resolve()), (folder / "now", PRESENT)]
    for data, _ in versions:
        subprocess.run([sys.executable, "-c", MAKE, data, game.id], cwd=release, check=True)
    # The keys come first, so that each version starts on a file that it has saved itself.
    report_turns(game, KEYS, [turn for _ in range(PLAYS) for turn in play(versions)])
    report_turns(game, ["start"], by_turns(STARTS, start_time, versions))
