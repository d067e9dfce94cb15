from pathlib import Path

from slaptable.games import History, Manifest
from slaptable.games.free_referee.upgrades import UPGRADES
from slaptable_engine.free_referee.kinds import FREE_REFEREE

MANIFEST = Manifest(
    title="Free referee",
    kinds={"free-referee": FREE_REFEREE},
    pages=Path(__file__).with_name("pages"),
    order=0,
    history=History(finishes=False),
    upgrades=UPGRADES,
)
