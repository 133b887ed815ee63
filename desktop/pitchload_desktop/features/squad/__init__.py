"""The whole squad on one day."""
