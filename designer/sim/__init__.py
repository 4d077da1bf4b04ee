"""Seeded batches of battles, their statistics, replays and searches."""
