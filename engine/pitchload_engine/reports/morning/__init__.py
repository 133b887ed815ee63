"""The morning board: its rules, and the list that they give. See docs/board.md."""
