"""What the engines of all kinds share: the contract that each meets, and the calls built on it."""
