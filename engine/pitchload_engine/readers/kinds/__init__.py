"""From a table to readings of one kind."""
