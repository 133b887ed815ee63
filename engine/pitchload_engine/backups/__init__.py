"""Backups, restores, the passphrase and erasure."""
