"""Paints decks, charts and sheets, for the screen and for paper."""
