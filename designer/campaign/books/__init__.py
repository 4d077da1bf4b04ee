"""A campaign's money, days and log."""
