"""A ship's named people: listing, editing and posting them."""
