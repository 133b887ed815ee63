"""A club's files: encryption, backups and erasure."""
