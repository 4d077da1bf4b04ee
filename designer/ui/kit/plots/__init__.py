"""Plots, and saving what they show."""
