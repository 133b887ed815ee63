"""The coming week, and the decisions taken on it."""
