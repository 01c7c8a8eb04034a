"""Races among friends: the server keeps the clock, checks each move and adds up the points."""
