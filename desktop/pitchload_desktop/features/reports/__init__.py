"""Previewing, printing and saving any report."""
