"""Notes for Obsidian: their markup, and the folder that holds them."""
