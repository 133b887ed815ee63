"""Sessions, the daily grid, rolling metrics and model features."""
