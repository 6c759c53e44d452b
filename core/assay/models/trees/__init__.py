"""Decision trees: growing and pruning ID3 and C4.5, and describing those and CART alike."""
