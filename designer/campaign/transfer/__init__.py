"""Bringing files into a campaign, and writing fleets out of it."""
