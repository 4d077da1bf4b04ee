"""The dialogs that search for a best loadout and for a fair fight."""
