"""A folder for each thing that a physio does: its page, dialogs, charts and report."""
