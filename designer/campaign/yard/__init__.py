"""Repairing, refitting, buying and selling ships."""
