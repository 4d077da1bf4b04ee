"""What greets a new user."""
