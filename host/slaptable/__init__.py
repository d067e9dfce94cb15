"""The table itself: everything that touches the world. Its public face is commands and routes."""

VERSION = "1.5.0"
