"""The dialog that every search shares, and the search for a fair fight."""
