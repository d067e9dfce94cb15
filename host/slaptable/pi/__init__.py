"""The Raspberry Pi: its header pins, and starting at boot. Safe to import anywhere."""

# Follows the serial unit's own message in a Status, and is followed by the cause.
HEADER_OFF = "The header pins are off."
