"""What every ruleset's compiled battle is built from."""
