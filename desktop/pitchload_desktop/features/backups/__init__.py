"""Backups, restores and the passphrase."""
