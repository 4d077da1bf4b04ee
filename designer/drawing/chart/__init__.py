"""The chart of a battle, for a replay, the table and paper."""
