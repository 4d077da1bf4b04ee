"""Sail's captains. They only propose: the rules say what is legal, and carry it out."""
