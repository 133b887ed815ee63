"""Charts, shared by the window and the printed reports."""
