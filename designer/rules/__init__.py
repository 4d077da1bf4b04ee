"""The ruleset interface, the registry, and a package for each ruleset."""
