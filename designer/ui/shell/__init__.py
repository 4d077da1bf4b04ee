"""The main window, its menus and the open campaign."""
