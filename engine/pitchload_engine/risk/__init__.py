"""From records to a probability, its reasons and advice."""
