"""What a user does, put together from the engine's parts."""
