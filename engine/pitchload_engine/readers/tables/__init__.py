"""From a file to tables: sheets, headers and layouts."""
