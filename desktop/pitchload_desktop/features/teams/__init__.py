"""Teams and groups."""
