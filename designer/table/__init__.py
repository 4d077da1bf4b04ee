"""A battle played by people: Hardpoint keeps the books, and they keep the decisions and dice."""
