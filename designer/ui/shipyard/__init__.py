"""The Shipyard: the library and the design editor."""
