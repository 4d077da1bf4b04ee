"""Sky: flying ships, after Scrap Princess."""
