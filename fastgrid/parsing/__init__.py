"""What the readers of every kind share: lines, sheets, lists, XML, and the sites that have both kinds."""
