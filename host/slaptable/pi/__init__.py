"""The Raspberry Pi: its header pins, and starting at boot. Safe to import anywhere."""
