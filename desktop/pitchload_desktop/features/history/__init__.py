"""The history of changes, with undo and redo."""
