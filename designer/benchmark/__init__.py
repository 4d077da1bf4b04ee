"""`hardpoint benchmark`: the speeds that the docs state, measured on this machine."""
