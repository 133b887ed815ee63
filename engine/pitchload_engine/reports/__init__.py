"""Read-only values and tables for the pages, the reports and the command line."""
