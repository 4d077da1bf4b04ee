"""Sky's captains. They propose, and only the round's driver asks them."""
