"""How the estimates would have done at this club."""
