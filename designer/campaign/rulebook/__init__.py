"""The campaign's own rules, and what changing them does."""
