"""Traces: files of what a unit's contacts did, and when."""
