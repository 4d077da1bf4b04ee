"""Where one shot lands and whom it hurts: the rules of the firing range."""
