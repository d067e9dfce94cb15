"""Hand and Foot, under any family's rules."""
