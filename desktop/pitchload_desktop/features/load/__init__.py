"""The load report, and the week's targets."""
