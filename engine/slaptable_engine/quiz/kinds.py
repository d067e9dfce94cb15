"""The quiz as a kind of game."""

from slaptable_engine.forms import Form
from slaptable_engine.game import GameType
from slaptable_engine.quiz.buzzer import Quiz
from slaptable_engine.quiz.options import Settings

QUIZ = GameType("Quiz", range(2, 9), Quiz, Form(Settings))
