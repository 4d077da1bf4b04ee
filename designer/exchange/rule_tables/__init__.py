"""A table of the rules as spreadsheet rows, for CSV files and the clipboard."""
