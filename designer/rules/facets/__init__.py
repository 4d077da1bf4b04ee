"""The facets of a ruleset: each is one set of questions that every ruleset answers."""
