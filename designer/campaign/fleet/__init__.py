"""Making and listing fleets, and recording what a fight did to their ships."""
