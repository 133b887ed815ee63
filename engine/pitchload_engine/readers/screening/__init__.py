"""Which columns of a table hold strength and jump tests."""
