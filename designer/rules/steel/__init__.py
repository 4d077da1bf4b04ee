"""Steel: big-gun warships, after the design notes for the game Naval War."""
