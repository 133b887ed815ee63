"""Files in, readings out. Vendor words and units end here."""
