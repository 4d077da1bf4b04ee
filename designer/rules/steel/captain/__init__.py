"""Steel's captains. They only propose, and change nothing but their own minds."""
