"""The campaign as a folder of notes for Obsidian."""
