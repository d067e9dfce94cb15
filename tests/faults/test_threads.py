import subprocess
import sys

AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from slaptable_engine.catalog import KINDS, game_type
with ThreadPoolExecutor(len(KINDS)) as threads:
    list(threads.map(game_type, KINDS))
"""


def test_games_may_first_be_loaded_by_several_threads_at_once():
    """As when the set-up page asks for the kinds and for the history together."""
    subprocess.run([sys.executable, "-c", AT_ONCE], check=True)
