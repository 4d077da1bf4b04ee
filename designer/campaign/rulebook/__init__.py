"""The campaign's stored rules, what is built from them, and what a change would harm."""
