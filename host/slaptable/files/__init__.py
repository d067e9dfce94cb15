"""Files as people type and save them."""

import logging
from json import detect_encoding

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # The file's reader reports any error.


def decoded(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, or else Windows-1252. Statistics would garble short files."""
    from bs4 import UnicodeDammit

    return (
        UnicodeDammit(data, user_encodings=[detect_encoding(data), "cp1252"]).unicode_markup or ""
    )
