"""Designs and results as text that leaves or enters the program."""
