"""What the features share: the workspace and its jobs, the theme, tables, forms and plots."""
