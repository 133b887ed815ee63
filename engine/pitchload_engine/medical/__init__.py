"""Injury cases, the register and the audit."""
