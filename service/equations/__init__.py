"""Word equations, as in Qat: patterns that share variables, each of which must be an entry."""
