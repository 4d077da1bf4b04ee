"""The Duel view: odds, reasons and replay."""
