"""A Sail battle: its records, its rules, its captains and its words."""
