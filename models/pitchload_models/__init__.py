"""Arrays in, estimates out: no SQL, vendors or Qt."""
