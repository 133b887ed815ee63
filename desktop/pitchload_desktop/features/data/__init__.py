"""The club's tables, and correcting them."""
