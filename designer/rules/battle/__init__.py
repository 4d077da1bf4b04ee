"""What every ruleset's battle is built from, whether it runs compiled or as plain Python."""
