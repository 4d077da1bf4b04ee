"""Battles played at the table: keeping them in the campaign, and booking their results."""
