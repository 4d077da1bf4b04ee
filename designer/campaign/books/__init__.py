"""A campaign's ledger, days and log."""
