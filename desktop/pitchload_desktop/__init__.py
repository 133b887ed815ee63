"""The window, the printed reports and the command line."""
