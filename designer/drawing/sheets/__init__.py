"""Record sheets: laid out as plain marks, then painted for the screen, a PDF or a printer."""
