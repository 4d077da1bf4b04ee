"""Widgets and helpers that the views share."""
