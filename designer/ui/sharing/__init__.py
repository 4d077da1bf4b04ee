"""Importing designs, fleets and rule packs, and exporting the last two."""
