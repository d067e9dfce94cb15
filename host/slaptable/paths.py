"""Where the table keeps things."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("slaptable", appauthor=False)
