"""The primal problem: the widest street as a quadratic program in w and b."""
