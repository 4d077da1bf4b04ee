"""A Steel design: what fits, what it adds up to, how it looks and what it can lose."""
