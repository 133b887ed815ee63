"""Strength and jump tests: who to look at, the trends, and typing a day of results."""
