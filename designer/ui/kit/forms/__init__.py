"""Boxes to type in, and forms made from fields."""
