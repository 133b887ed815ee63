"""The injury register and the season audit."""
