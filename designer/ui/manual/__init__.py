"""The manual: a page of it, and the window in which all of it is read."""
