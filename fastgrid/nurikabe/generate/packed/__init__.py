"""The packed style: islands grown against each other, which is quick to make unique."""
