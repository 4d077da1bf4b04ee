"""Where one shot lands and whom it hurts."""
