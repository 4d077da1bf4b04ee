"""Working the window by keyboard."""
