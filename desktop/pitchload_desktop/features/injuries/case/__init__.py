"""The case file of an injury: notes, rehab, attachments, the return and its sign-offs."""
