"""The Range view: one shot, where it lands and whom it hurts."""
