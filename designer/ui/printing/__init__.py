"""Previewing and printing record sheets, and saving ships as pictures and Markdown."""
