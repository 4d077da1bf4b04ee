"""Hardpoint: a ship designer and fleet manager for tabletop games."""

__version__ = "0.2.0"
