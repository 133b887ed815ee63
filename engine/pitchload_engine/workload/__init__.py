"""Players by days, with no model: the grid, rolling figures and availability."""
