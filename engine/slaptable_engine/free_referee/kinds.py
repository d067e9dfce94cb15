"""The free referee as a kind of game."""

from slaptable_engine.forms import Form
from slaptable_engine.free_referee.bursts import FreeReferee
from slaptable_engine.free_referee.options import Settings
from slaptable_engine.game import GameType

FREE_REFEREE = GameType("Free referee", range(1, 9), FreeReferee, Form(Settings))
