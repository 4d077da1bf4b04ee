"""The searches for a best loadout and a fair fight."""
