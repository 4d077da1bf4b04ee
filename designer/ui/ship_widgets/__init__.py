"""Widgets about ships that several views share."""
