"""One cell's date, duration, number or word."""
