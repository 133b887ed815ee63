"""Laying out paper."""
