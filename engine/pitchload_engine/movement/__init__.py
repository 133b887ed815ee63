"""Everything about raw traces."""
