"""The Rules view: every number of every ruleset, to read and to change."""
