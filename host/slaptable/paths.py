"""Where the table keeps things, and where it listens."""

from pathlib import Path

from platformdirs import user_data_path

DEFAULT_HTTP_PORT = 8420
PORT_FILE = "http-port"  # in the data folder, while a table runs there


def data_folder() -> Path:
    return user_data_path("slaptable", appauthor=False)
