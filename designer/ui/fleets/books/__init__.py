"""The calendar, the ledger and the log."""
