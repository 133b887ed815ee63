"""The window, the printed reports and the command line."""

VERSION = "0.1.0"
