"""Checking what is typed, and logging it."""
