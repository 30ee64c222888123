"""Turns findings into text: a module for each output format. Cluster text stays text in all of them."""
