import subprocess
import sys

from soakgui.systems import GAMES, game_named


def test_each_game_stands_under_its_own_id():
    assert [game.id for game in GAMES.values()] == list(GAMES) == ["osrplus", "storyteller"]
    assert game_named("OSRplus") is GAMES["osrplus"]
    assert "chess" not in GAMES


def test_a_fight_loads_only_its_own_game():
    code = (
        "import sys, soakgui.ui.main_window, soakgui.systems as s; s.game_named('osrplus');"
        "sys.exit('soakgui.systems.storyteller' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
