"""Reviewing an import."""
