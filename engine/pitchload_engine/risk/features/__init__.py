"""What the models read. Each value is what was known that morning."""
