"""What is computed from raw traces."""
