"""Sail: siege engines on sailing ships, after Alexis Smolensk."""
