"""Fleets, their ships, and the condition that those are in."""
