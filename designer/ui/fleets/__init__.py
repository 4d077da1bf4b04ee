"""The Fleets view."""
