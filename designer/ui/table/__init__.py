"""The Table view, where a battle is played."""
