"""Raw traces."""
