"""From stored rows and logged changes to one value."""
