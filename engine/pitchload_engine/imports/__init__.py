"""From files to stored readings."""
