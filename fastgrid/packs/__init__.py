"""Level packs: whole collections, each made from one plan."""
